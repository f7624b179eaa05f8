"""Attempts to win and attempts to prove a loss, in turn and ever wider."""

from games.engine import VARIANTS, Position, Verdict, deal
from games.engine.spider import can_never_deal

from ..search import Budget, Found
from .beam import REPLAY_SECONDS, Beam

FIRST_WIDTH = 200
WIDEST = 20_000  # keeps a layer to some tens of milliseconds, and an attempt to 100 MB


def warm_up() -> None:
    variant = VARIANTS["spider-1"]
    Beam(deal(variant, variant.pack), 4, Budget(float("inf")), exhaustive=False).run()


def search(position: Position, budget: Budget) -> Found:
    if can_never_deal(position):
        return Found(Verdict.LOST)
    best, best_score = Found(Verdict.UNKNOWN), float("inf")
    width = FIRST_WIDTH
    while True:
        for exhaustive in False, True:
            beam = Beam(position, width, budget, exhaustive=exhaustive)
            found = beam.run()
            if found.verdict != Verdict.UNKNOWN:
                return found
            if beam.best_score < best_score:
                best, best_score = found, beam.best_score
            if budget.left() < REPLAY_SECONDS:
                return best
        width = min(3 * width, WIDEST)
