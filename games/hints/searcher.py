"""What a hint, a rewind and a review share: searches whose findings are stored, and which end once unwanted."""

from abc import ABC, abstractmethod

from games.engine import Position, Verdict
from games.models import Search
from games.solver import Solution, solve
from games.solver.search import clock_that_runs_out

from . import queue
from .questions import hint_store_of

LEAST_SECONDS = 0.4
MOST_PROBES = 15  # enough to halve the longest game down to one move


class Searcher(ABC):
    def __init__(self, search: Search) -> None:
        self.search, self.game = search, search.game
        self.hints = hint_store_of(self.game)
        variant = self.game.played_variant
        self.seconds = variant.rules.patience(variant).hint  # for each position
        self.longest = self.seconds  # for the whole answer
        self.clock = clock_that_runs_out(lambda: not queue.is_current(search))

    @abstractmethod
    def answer(self) -> None: ...

    def solve(self, position: Position) -> Solution:
        solution = solve(position, self.seconds, self.clock)
        if solution.verdict == Verdict.WINNABLE:
            self.hints.store_win(position, solution.line)
        elif solution.verdict == Verdict.LOST:
            self.hints.store_loss(position)
        return solution

    def verdict(self, position: Position) -> Verdict:
        return (self.hints.advice(position) or self.solve(position)).verdict


class HistorySearcher(Searcher):
    """It probes many of a game's positions, so each gets less time."""

    def __init__(self, search: Search) -> None:
        super().__init__(search)
        self.seconds = min(2.5, self.seconds * 0.6)
        self.longest = self.seconds * MOST_PROBES

    def last_winnable(self, positions: list[Position]) -> tuple[int | None, bool]:
        """Its index, and whether the next is proved lost. Any position before a winnable one is winnable: so halve."""
        known = self.hints.latest_winnable(positions)
        good, bad, proved = -1 if known is None else known, len(positions), False
        while bad - good > 1 and queue.is_current(self.search):
            probe = bad - 1 if bad == len(positions) else (good + bad) // 2
            verdict = self.verdict(positions[probe])
            if verdict == Verdict.WINNABLE:
                good = probe
            else:
                bad, proved = probe, verdict == Verdict.LOST
        if good >= 0:  # the probe may have been winnable by Finish alone, which is not stored
            self.hints.store_win(positions[good], self.hints.way_to_win(positions[good]))
        return good if good >= 0 else None, proved
