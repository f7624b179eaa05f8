"""The one way in to the searches. No line leaves here that the engine has not replayed."""

import logging
import time
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import NamedTuple

from games.engine import Move, Position, Refusal, Verdict, is_won
from games.engine.moves import without_loops
from games.engine.parts import has_part, part_of

from . import plain
from .search import Budget, Found

log = logging.getLogger(__name__)


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()  # wins, and meets no position twice
    best: Move | None = None  # when the verdict is unknown: the first move towards the best position seen
    ms: int = 0


@cache
def warm_up(game: str) -> ModuleType:
    """A game's search, with its kernels compiled or loaded from Numba's cache."""
    module = part_of(game, "solver") if has_part(game, "solver") else plain
    module.warm_up()
    return module


def solve(position: Position, seconds: float, clock: Callable[[], float] = time.monotonic) -> Solution:
    if is_won(position):
        return Solution(Verdict.WINNABLE)
    search = warm_up(position.variant.game).search
    budget = Budget(seconds, clock)
    solution = _checked(position, search(position, budget))
    return solution._replace(ms=round(budget.spent() * 1000))


def _checked(start: Position, found: Found) -> Solution:
    try:
        line, end = without_loops(start, found.line)
    except Refusal:
        log.exception("The engine refused a line from %s", start.written())
        return Solution(Verdict.UNKNOWN)
    if is_won(end):
        return Solution(Verdict.WINNABLE, line)
    if found.verdict == Verdict.LOST:
        return Solution(Verdict.LOST)
    if found.verdict == Verdict.WINNABLE:
        log.error("A line from %s does not win", start.written())
    return Solution(Verdict.UNKNOWN, best=line[0] if line else None)
