"""What every game's search is given, and what it gives back."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.engine import Move, Verdict


class Budget:
    """Time to search. Kernels run in slices of a few milliseconds, and this is asked between them."""

    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.seconds, self._clock, self._started = seconds, clock, clock()

    def spent(self) -> float:
        return self._clock() - self._started

    def left(self) -> float:
        return self.seconds - self.spent()


class Found(NamedTuple):
    """`line` wins if the verdict is winnable. If it is unknown, `line` leads to the best position seen."""

    verdict: Verdict
    line: Sequence[Move] = ()


def clock_that_runs_out(when: Callable[[], bool], every: float = 0.2) -> Callable[[], float]:
    """A clock for a search that may be called off: it jumps past any budget once `when` is true."""
    asked, jump = time.monotonic(), 0.0

    def clock() -> float:
        nonlocal asked, jump
        now = time.monotonic()
        if now - asked > every:
            asked = now
            jump += 1e6 if when() else 0
        return now + jump

    return clock
