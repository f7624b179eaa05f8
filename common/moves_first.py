"""Other work waits for the moves that this process is answering, since they are on a clock that ranks the player.

Threads of their own are not enough. A move would wait for Python's lock after each query, and for SQLite's.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 0.1  # seconds, so that other work goes on however many moves come

_changed = threading.Condition()
_moves = 0


@contextmanager
def answering_a_move() -> Iterator[None]:
    global _moves
    with _changed:
        _moves += 1
    try:
        yield
    finally:
        with _changed:
            _moves -= 1
            if not _moves:
                _changed.notify_all()


def let_moves_pass() -> None:
    """Call it before each step of other work, with no transaction open."""
    with _changed:
        _changed.wait_for(lambda: not _moves, LONGEST_WAIT)
