"""A quick attempt to win, one to prove a loss, then ever wider attempts to win."""

from games.engine import VARIANTS, Position, Verdict, deal
from games.solver.search import Budget, Found

from .beam import REPLAY_SECONDS, Beam

# Width, and whether exhaustive. The first wins nearly every deal, and a narrower one would give longer lines.
# The widest keep a layer to some tens of milliseconds, and an attempt to 100 MB.
ATTEMPTS = (800, False), (40_000, True), (2_500, False), (8_000, False), (24_000, False)


def warm_up() -> None:
    variant = VARIANTS["spider-1"]
    Beam(deal(variant, variant.pack), 4, Budget(float("inf")), exhaustive=False).run()


def search(position: Position, budget: Budget) -> Found:
    best, best_score = Found(Verdict.UNKNOWN), float("inf")
    for width, exhaustive in ATTEMPTS:
        beam = Beam(position, width, budget, exhaustive=exhaustive)
        found = beam.run()
        if found.verdict != Verdict.UNKNOWN:
            return found
        if beam.best_score < best_score:
            best, best_score = found, beam.best_score
        if budget.left() < REPLAY_SECONDS:
            break
    return best
