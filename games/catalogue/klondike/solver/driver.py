"""Takes turns between the two searches, each time with more room."""

import math

from games.engine import VARIANTS, Position, Verdict, deal
from games.solver.search import Budget, Found

from .encoding import decode, encode
from .kernels import TURN, Numbers
from .searches import Way, beam, depth_first
from .shortening import shortened

NARROW, WIDE = 300, 3000  # the beam's width
SMALL, MEDIUM, LARGE = 50_000, 700_000, 5_500_000  # slots in the depth-first search's table, at 16 bytes each


def warm_up() -> None:
    variant = VARIANTS["klondike-1"]
    layout, start = encode(deal(variant, variant.pack))
    no_limit = Budget(math.inf)
    shortened(layout, start, beam(layout, start, 1, no_limit).steps, no_limit)
    depth_first(layout, start, 16, no_limit)


def search(position: Position, budget: Budget) -> Found:
    layout, start = encode(position)
    way = _attempt(layout, start, NARROW, SMALL, budget)
    if way.verdict == Verdict.UNKNOWN:
        if _lost_turning_one(layout, start, budget):
            return Found(Verdict.LOST)
        second = _attempt(layout, start, WIDE, LARGE, budget)
        if second.verdict != Verdict.UNKNOWN:
            way = second
    return Found(way.verdict, decode(position, way.steps))


def _attempt(layout: Numbers, start: Numbers, width: int, slots: int, budget: Budget) -> Way:
    best = beam(layout, start, width, budget)
    if best.verdict == Verdict.WINNABLE:
        return best
    verdict, steps = depth_first(layout, start, slots, budget)
    return best if verdict == Verdict.UNKNOWN else Way(verdict, shortened(layout, start, steps, budget))


def _lost_turning_one(layout: Numbers, start: Numbers, budget: Budget) -> bool:
    """Turning one reaches every card that turning three does, and its losses are much quicker to prove."""
    if layout[TURN] == 1:
        return False
    easier = layout.copy()
    easier[TURN] = 1
    return depth_first(easier, start, MEDIUM, budget).verdict == Verdict.LOST
