"""Runs Aces Up's searches within a budget.

A search that sends every card home at once finds nearly all wins, and proves nothing. A search in which each card
either may wait or is a ghost proves a loss by running dry. Whenever it wins by ghosts, some of those become real cards
that may wait, and it runs again.
"""

import numpy as np

from games.engine import VARIANTS, Position, Verdict, deal
from games.engine.cards import PACK
from games.solver.search import Budget, Found

from . import kernels
from .board import Terms
from .encoding import Encoded, decode, encode
from .kernels import BASES, BEST_LENGTH, DEPTH, END, EXHAUSTED, GOING, LEAST, LEVEL, SCORE, STACKED, STORED, WON

SLICE = 2000  # steps: a few milliseconds
RESERVE = 0.015  # seconds for replaying the line
# These bound the memory, at 16 bytes a slot and 48 a node.
FIRST_SLOTS, MOST_SLOTS = 1 << 16, 1 << 22
MOST_NODES = 500_000
LONGEST_LINE = 1000


class Searcher:
    """Searches from one position. Each skips what the earlier ones found lost, so it must have no new ghosts."""

    def __init__(self, start: Encoded, budget: Budget) -> None:
        self.start, self.budget = start, budget
        self.search = kernels.Search(
            nodes=np.empty((MOST_NODES, SCORE + 1), np.int64),
            rounds=np.zeros((start.last_deal + 1, LEVEL + 1), np.int64),
            counters=np.zeros(BEST_LENGTH + 1, np.int64),
            best=np.empty(LONGEST_LINE, np.int64),
            table=np.zeros((FIRST_SLOTS, 2), np.int64),
        )

    def run(self, terms: Terms, reserve: float = RESERVE) -> tuple[int, list[int]]:
        """How the search ended, and the choices that led to the fewest cards."""
        nodes, rounds, counters, best, table = self.search
        kernels.forget(nodes[: rounds[counters[DEPTH], END]], table)
        nodes[0], rounds[0], counters[DEPTH], counters[LEAST] = 0, 0, 0, len(PACK) + 2
        nodes[0, STACKED], nodes[0, BASES] = self.start.stacked, self.start.bases
        while True:
            self._make_room()
            outcome = kernels.run(self.start.facts, terms, self.search, SLICE)
            if outcome != GOING or self.budget.left() < reserve:
                return outcome, best[: counters[BEST_LENGTH]][::-1].tolist()

    def _make_room(self) -> None:
        """Starts a new table when the old one fills. What is forgotten is only searched again."""
        slots = len(self.search.table)
        if self.search.counters[STORED] + SLICE * kernels.MOST_MOVES > slots * 3 // 4:
            self.search = self.search._replace(table=np.zeros((min(slots * 8, MOST_SLOTS), 2), np.int64))
            self.search.counters[STORED] = 0


def warm_up() -> None:
    search(deal(VARIANTS["aces-up"], PACK), Budget(0))


def search(position: Position, budget: Budget) -> Found:
    start = encode(position)
    if start.aces.bit_count() < 4:
        return Found(Verdict.LOST)
    terms = Terms(start.last_deal, start.aces, patient=0, ghosts=0)
    searcher, ghosts = Searcher(start, budget), start.others
    # Most losses are proved by ghosts alone, sooner than the search for a real win would give up.
    if searcher.run(terms._replace(ghosts=ghosts), reserve=budget.left() / 2)[0] == EXHAUSTED:
        return Found(Verdict.LOST)
    outcome, choices = Searcher(start, budget).run(terms)
    best, _ = decode(start, terms, choices)
    if outcome == WON:
        return Found(Verdict.WINNABLE, best)
    while budget.left() >= RESERVE:
        terms = terms._replace(patient=start.others - ghosts, ghosts=ghosts)
        outcome, choices = searcher.run(terms)
        if outcome == EXHAUSTED:
            return Found(Verdict.LOST)
        if outcome != WON:
            break
        line, needed = decode(start, terms, choices)
        if not needed:
            return Found(Verdict.WINNABLE, line)
        # Each card that may wait multiplies the positions, so take the fewest, and those nearest the end.
        ghosts -= min(reversed(needed), key=int.bit_count)
    return Found(Verdict.UNKNOWN, best)
