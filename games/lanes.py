"""How long work, such as a rewind, a review, packing or stocking up, stays out of the way of hints."""

import fcntl
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

GIVE_WAY_EVERY = 0.05  # seconds


class _Lane:
    """A lock among the processes that are forked after it is made. The system frees it however its holder ends."""

    def __init__(self) -> None:
        self._file, self._in_this_process = tempfile.TemporaryFile(), threading.Lock()  # noqa: SIM115

    @contextmanager
    def taken(self) -> Iterator[bool]:
        with ExitStack() as held:
            if is_free := self._in_this_process.acquire(blocking=False):
                held.callback(self._in_this_process.release)
                try:
                    fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    held.callback(fcntl.lockf, self._file, fcntl.LOCK_UN)
                except (BlockingIOError, PermissionError):
                    is_free = False
            yield is_free


_slow_lanes: list[_Lane] = []
_stocking_lanes: list[_Lane] = []


def share_out(processes: int) -> None:
    """Keep one of a worker's processes free of rewinds and reviews. Call this before they are forked."""
    _slow_lanes[:] = [_Lane() for _ in range(max(1, processes - 1))]
    _stocking_lanes[:] = [_Lane()]


@contextmanager
def _one_of(lanes: list[_Lane]) -> Iterator[bool]:
    with ExitStack() as held:
        yield not lanes or any(held.enter_context(lane.taken()) for lane in lanes)


def slow_lane() -> AbstractContextManager[bool]:
    """Whether this process may take long work. Outside a Celery worker, it always may."""
    return _one_of(_slow_lanes)


def stocking_lane() -> AbstractContextManager[bool]:
    """Whether this process may stock up. Only one of a worker's does, or every free one would join in."""
    return _one_of(_stocking_lanes)


def clock_that_gives_way(give_way: Callable[[], bool]) -> Callable[[], float]:
    """A search's clock. It stands still while `give_way` does other work, and runs out once that returns true."""
    asked, offset = time.monotonic(), 0.0

    def clock() -> float:
        nonlocal asked, offset
        if (now := time.monotonic()) - asked > GIVE_WAY_EVERY:
            offset += 1e6 if give_way() else 0
            asked = time.monotonic()
            offset -= asked - now
        return time.monotonic() + offset

    return clock
