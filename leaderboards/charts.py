"""Small bar charts. Heights are in hundredths, and the template draws them."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from .boards import Board
from .models import Result, band_of

BINS = 20
TIMES_SHOWN = 30


class Bar(NamedTuple):
    height: int
    marked: bool


def _bars(values: Sequence[int], marked: int) -> list[Bar]:
    tallest = max(1, *values)
    return [Bar(max(5, value * 100 // tallest) if value else 0, at == marked) for at, value in enumerate(values)]


class DaysTimes:
    """A win among the other winners of its board."""

    def __init__(self, board: Board, mine: Result) -> None:
        self.board, self.mine = board, mine
        self._bands = [(band, size) for piles, band, size in board.tallies if piles == 1]
        self.others = sum(size for _, size in self._bands) - mine.listed

    def percent_slower(self) -> int:
        own, ms = band_of(self.mine.ms), self.mine.ms
        later = sum(size for band, size in self._bands if band > own)
        in_band = sum(size for band, size in self._bands if band == own)
        as_fast = self.board.places().filter(piles=1, ms__range=(own, ms)).count()
        return max(0, later + in_band - as_fast) * 100 // self.others

    def span(self) -> tuple[int, int]:
        """A daily deal can be left running for days, so the slowest twentieth share the last bar."""
        passed, slowest = 0, 0
        for band, size in self._bands:
            if passed < 0.95 * self.others or not slowest:
                slowest = band
            passed += size
        own = band_of(self.mine.ms)
        return max(1, min(own, self._bands[0][0])), max(1, own, slowest)

    def bars(self) -> list[Bar]:
        fastest, slowest = self.span()

        def bin_of(band: int) -> int:
            across = log(max(band, 1) / fastest) / log(slowest / fastest) if slowest > fastest else 0.5
            return min(BINS - 1, int(across * BINS))

        counts, own = [0] * BINS, bin_of(band_of(self.mine.ms))
        for band, size in self._bands:
            counts[bin_of(band)] += size
        counts[own] += not self.mine.listed
        return _bars(counts, own)


def my_times(times: Sequence[int]) -> list[Bar]:
    """The latest wins, oldest first, with the fastest of them marked."""
    shown = list(times[-TIMES_SHOWN:])
    return _bars(shown, shown.index(min(shown))) + [Bar(0, False)] * (12 - len(shown))
