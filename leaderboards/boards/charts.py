"""Small bar charts. Heights are in hundredths, and the template draws them."""

from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

from common.percentages import percent
from leaderboards.models import Result, band_of
from leaderboards.wins import is_win

from .board import Board

BINS = 20
TIMES_SHOWN = 30


class Bar(NamedTuple):
    height: int
    marked: bool


def _bars(values: Sequence[int], marked: int) -> list[Bar]:
    tallest = max(1, *values)
    return [Bar(max(5, value * 100 // tallest) if value else 0, at == marked) for at, value in enumerate(values)]


class DaysTimes:
    """A win among the other winners of its board. A few winners get a bar each; many are counted by time."""

    def __init__(self, board: Board, mine: Result) -> None:
        self.board, self.mine = board, mine
        self._bands = [(band, size) for piles, band, size in board.tallies if is_win(piles)]
        self.others = sum(size for _, size in self._bands) - mine.listed
        self.bar_each = self.others < TIMES_SHOWN

    @cached_property
    def _times(self) -> list[int]:
        """The player's and the others' in order: all of them if each has a bar, and else enough to know the fastest."""
        others = self.board.fastest_times(TIMES_SHOWN if self.bar_each else 1, without=self.mine.player_id)
        return sorted([self.mine.ms, *others])

    def percent_slower(self) -> int:
        own, ms = band_of(self.mine.ms), self.mine.ms
        if self.bar_each:
            return percent(sum(time > ms for time in self._times), self.others)
        as_fast = self.board.as_fast_in_band(self.mine)
        return percent(sum(size for band, size in self._bands if band >= own) - as_fast, self.others)

    def span(self) -> tuple[int, int]:
        """The axis's ends. A deal can be left running for days, so the slowest twentieth of many share the last bar."""
        if self.bar_each:
            return self._times[0], self._times[-1]
        passed, slowest = 0, 0
        for band, size in self._bands:
            if passed < 0.95 * self.others:
                slowest = band
            passed += size
        return max(1, self._times[0]), max(1, self.mine.ms, slowest)

    def bars(self) -> list[Bar]:
        if self.bar_each:
            return _bars(self._times, self._times.index(self.mine.ms))
        (fastest, slowest), own_band = self.span(), band_of(self.mine.ms)

        def bin_of(band: int) -> int:
            ms = self.mine.ms if band == own_band else band
            across = log(max(ms, fastest) / fastest) / log(slowest / fastest) if slowest > fastest else 1
            return min(BINS - 1, int(across * BINS))

        counts, own = [0] * BINS, bin_of(own_band)
        for band, size in self._bands:
            counts[bin_of(band)] += size
        counts[own] += not self.mine.listed
        return _bars(counts, own)


def my_times(times: Sequence[int]) -> list[Bar]:
    """The latest wins, oldest first, with the fastest of them marked."""
    shown = list(times[-TIMES_SHOWN:])
    return _bars(shown, shown.index(min(shown))) + [Bar(0, False)] * (12 - len(shown))
