"""How long work, such as a rewind, a review, packing or stocking up, stays out of the way of hints."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.cache import cache

GIVE_WAY_EVERY = 0.05  # seconds
LONGEST_HELD = 90  # seconds, after which the lane of a process that was killed is free again
_slow_lanes: list[str] = []


def share_out(processes: int) -> None:
    """Keep one of a worker's processes free of rewinds and reviews. Call this before they are forked."""
    _slow_lanes[:] = [f"slow-lane:{uuid.uuid4()}" for _ in range(max(1, processes - 1))]


@contextmanager
def slow_lane() -> Iterator[bool]:
    """Whether this process may take long work. Outside a Celery worker, it always may."""
    held = next((lane for lane in _slow_lanes if cache.add(lane, True, LONGEST_HELD)), None)
    try:
        yield held is not None or not _slow_lanes
    finally:
        if held:
            cache.delete(held)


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
