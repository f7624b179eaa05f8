"""Choosing among winning moves: the coach proposes, and the solver checks. This loads both."""

from collections.abc import Callable
from itertools import takewhile

from games.coach import coach_of, play_deal
from games.coach.view import View
from games.engine import Move, Position, Verdict, finishing_moves, is_won, make_move
from games.engine.moves import without_loops
from games.engine.unseen import unseen_count

from .knowledge import Knowledge

Judge = Callable[[Position], Verdict]  # which stores any win that it finds


def _is_past_return(start: Position, end: Position) -> bool:
    return is_won(end) or unseen_count(end) < unseen_count(start)


def coach_once(knowledge: Knowledge, start: Position, judge: Judge, seconds: float) -> None:
    """Stores lessons from a position known to be winnable, up to the next card that is seen."""
    plan, end = without_loops(start, coach_of(start.variant.game).plan(View.of(start), seconds=seconds))
    verdict = judge(end) if _is_past_return(start, end) else Verdict.UNKNOWN
    if verdict == Verdict.WINNABLE:
        return knowledge.store_lessons(start, plan)
    line, end = list[Move](), start
    for move in knowledge.way_to_win(start):
        line.append(move)
        if _is_past_return(start, end := make_move(end, move)):
            break
    agreed = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(plan, line, strict=False))))
    knowledge.store_lessons(start, line, agreed if verdict == Verdict.LOST else None)


def coach_to_the_end(
    knowledge: Knowledge, position: Position, judge: Judge, seconds: float, stop: Callable[[], bool]
) -> bool:
    """Stores a lesson for each move that Hint would give from a winnable position. False if it was stopped."""
    while not is_won(position) and not finishing_moves(position):
        if lesson := knowledge.lesson(position):
            position = make_move(position, lesson.line[0])
        elif stop():
            return False
        else:
            coach_once(knowledge, position, judge, seconds)
    return True


def coach_if_it_wins(knowledge: Knowledge, dealt: Position, between: Callable[[], object]) -> None:
    """Spares the solver's checks where the coach wins unaided."""
    line, end = without_loops(dealt, play_deal(dealt, between).line)
    if is_won(end):
        knowledge.store_lessons(dealt, line)
