"""Takes turns between the two searches, each time with more room."""

import math

from games.engine import VARIANTS, Position, Verdict, deal

from ..search import Budget, Found
from .packing import pack, unpack
from .searches import beam, depth_first

# The beam's width, then the slots in the depth-first search's table, at 16 bytes each.
ROUNDS = ((200, 50_000), (1500, 5_500_000))


def warm_up() -> None:
    variant = VARIANTS["klondike-1"]
    layout, start = pack(deal(variant, variant.pack))
    beam(layout, start, 1, Budget(math.inf))
    depth_first(layout, start, 16, Budget(math.inf))


def search(position: Position, budget: Budget) -> Found:
    layout, start = pack(position)
    for width, slots in ROUNDS:
        best = beam(layout, start, width, budget)
        if best.verdict == Verdict.WINNABLE:
            break
        proof = depth_first(layout, start, slots, budget)
        if proof.verdict != Verdict.UNKNOWN:
            best = proof
            break
    return Found(best.verdict, unpack(position, best.steps))
