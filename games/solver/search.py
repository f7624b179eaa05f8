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
