"""A hint that needs no solver."""

from enum import StrEnum
from typing import NamedTuple

from .finish import finishing_moves
from .habits import habits_of
from .moves import is_won, rules_of
from .notation import FINISH, Action, Move
from .position import Position

DEAD_END_SIZE = 150  # the most positions tried to prove that a game is lost


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


class Advice(NamedTuple):
    verdict: Verdict
    action: Action | None = None


def advise(position: Position) -> Advice:
    if finishing_moves(position):
        return Advice(Verdict.WINNABLE, FINISH)
    if is_won(position):
        return Advice(Verdict.WINNABLE)
    if _is_dead_end(position):
        played_on_for_a_score = position.variant.rules.winning_score is not None
        return Advice(Verdict.LOST, helpful_move(position) if played_on_for_a_score else None)
    return Advice(Verdict.UNKNOWN, helpful_move(position))


def helpful_move(position: Position) -> Move | None:
    return habits_of(position.variant.game).helpful_move(position)


def _is_dead_end(start: Position) -> bool:
    """Whether every position that can be reached has been tried, and none is won."""
    rules = rules_of(start.variant)
    if rules.plainly_lost(start):
        return True
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if rules.is_won(position) or len(seen) > DEAD_END_SIZE:
            return False
        fresh = {rules.apply(position, move) for move in rules.moves(position)} - seen
        seen |= fresh
        waiting += fresh
    return True
