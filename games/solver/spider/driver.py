"""Attempts to win and attempts to prove a loss, in turn and ever wider."""

from itertools import product

from games.engine import VARIANTS, Position, Verdict, deal

from ..search import Budget, Found
from .beam import REPLAY_SECONDS, Beam

# The widest keeps a layer to some tens of milliseconds, and an attempt to 100 MB.
WIDTHS = 300, 900, 2_700, 8_000, 16_000, 24_000


def warm_up() -> None:
    variant = VARIANTS["spider-1"]
    Beam(deal(variant, variant.pack), 4, Budget(float("inf")), exhaustive=False).run()


def search(position: Position, budget: Budget) -> Found:
    best, best_score = Found(Verdict.UNKNOWN), float("inf")
    for width, exhaustive in product(WIDTHS, (False, True)):
        beam = Beam(position, width, budget, exhaustive=exhaustive)
        found = beam.run()
        if found.verdict != Verdict.UNKNOWN:
            return found
        if beam.best_score < best_score:
            best, best_score = found, beam.best_score
        if budget.left() < REPLAY_SECONDS:
            break
    return best
