"""The search of a game that has none of its own: best first, over the engine's positions, by its habits' progress."""

import heapq
from itertools import count

from games.engine import Move, Position, Verdict
from games.engine.habits import habits_of

from .search import Budget, Found

MOST_POSITIONS = 100_000  # about 100 MB
RESERVE = 0.02  # seconds for replaying the line
MOVES_FOR_A_UNIT = 8  # of progress: a move has a small cost, or lines would wander
Origins = dict[Position, tuple[Position, Move] | None]


def warm_up() -> None:
    """There is nothing to compile."""


def search(position: Position, budget: Budget) -> Found:
    rules, progress, order = position.variant.rules, habits_of(position.variant.game).progress, count()
    origins: Origins = {position: None}
    waiting = [(0, next(order), 0, position)]
    best, most = position, progress(position)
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
            if (gained := progress(after)) > most:
                best, most = after, gained
            heapq.heappush(waiting, (depth - gained * MOVES_FOR_A_UNIT, -next(order), depth + 1, after))
    return Found(Verdict.LOST)


def _line_to(position: Position, origins: Origins) -> list[Move]:
    line = []
    while origin := origins[position]:
        position, move = origin
        line.append(move)
    return line[::-1]
