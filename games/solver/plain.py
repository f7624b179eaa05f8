"""The search of a game that has none of its own: best first, over the engine's positions, by the work that is left."""

import heapq
from itertools import count

from games.engine import Move, Position, Verdict

from .search import Budget, Found

MOST_POSITIONS = 100_000  # about 100 MB
RESERVE = 0.02  # seconds for replaying the line
MOVES_FOR_A_UNIT = 8  # of work: a move has a small cost, or lines would wander
Origins = dict[Position, tuple[Position, Move] | None]


def warm_up() -> None:
    """There is nothing to compile."""


def search(position: Position, budget: Budget) -> Found:
    rules, order = position.variant.rules, count()
    origins: Origins = {position: None}
    waiting = [(0, next(order), 0, position)]
    best, least = position, rules.work_left(position)
    while waiting:
        if budget.left() < RESERVE or len(origins) > MOST_POSITIONS:
            return Found(Verdict.UNKNOWN, _line_to(best, origins))
        *_, depth, before = heapq.heappop(waiting)
        for move in rules.moves(before):
            if (after := rules.apply(before, move)) in origins or rules.plainly_lost(after):
                continue
            origins[after] = before, move
            if rules.is_won(after):
                return Found(Verdict.WINNABLE, _line_to(after, origins))
            if (work := rules.work_left(after)) < least:
                best, least = after, work
            heapq.heappush(waiting, (work * MOVES_FOR_A_UNIT + depth, -next(order), depth + 1, after))
    return Found(Verdict.LOST)


def _line_to(position: Position, origins: Origins) -> list[Move]:
    line = []
    while origin := origins[position]:
        position, move = origin
        line.append(move)
    return line[::-1]
