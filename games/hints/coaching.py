"""Choosing among winning moves: the coach proposes, and the solver checks. This loads both."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from games.coach import coach_of, play_deal
from games.coach.view import View
from games.engine import STOCK, Move, Position, Verdict, finishing_moves, is_won, make_move
from games.engine.habits import habits_of, is_idle
from games.engine.moves import after_moves, without_loops
from games.engine.tidying import tidied, until_a_card_is_seen
from games.engine.unseen import unseen_count
from games.fairness.likeness import cards_of
from games.solver import solve

from .hint_store import HintStore

Judge = Callable[[Position], Verdict]  # which stores any win that it finds
_MOST_ASKED = 4  # obvious moves put to the solver for one coached hint
_LONGEST_DETOUR = 5  # moves
_DETOUR_SECONDS = 0.15


def _is_past_return(start: Position, end: Position) -> bool:
    return is_won(end) or unseen_count(end) < unseen_count(start)


def coach_once(hints: HintStore, start: Position, judge: Judge, seconds: float) -> None:
    """Stores coached hints from a position known to be winnable, up to the next card that is seen."""
    plan, end = without_loops(start, coach_of(start.variant.game).plan(View.of(start), seconds=seconds))
    verdict = judge(end) if _is_past_return(start, end) else Verdict.UNKNOWN
    win = [*plan, *hints.any_win(end)] if verdict == Verdict.WINNABLE else hints.any_win(start)
    win = _without_detour(start, tidied(start, win, whole=False), min(seconds, _DETOUR_SECONDS))
    win = _taking_the_obvious(hints, start, _without_idling(start, win), judge)
    line, peeked_at = until_a_card_is_seen(start, win), None
    if verdict == Verdict.LOST:
        peeked_at = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(plan, line, strict=False))))
        if peeked_at + 1 < len(plan):  # a hint names the coach's move only if that one is proved to lose
            judge(after_moves(start, plan[: peeked_at + 1]))
    hints.store_win(start, win)
    hints.store_coached(start, line, peeked_at)


def _without_detour(start: Position, win: list[Move], seconds: float) -> list[Move]:
    """The coach counts no taps, so its way to a card may lead round and round the stock.

    The solver is asked afresh: a stored win may be a fallible player's, and honest wins would be too like it.
    """
    if start.variant.rules.stock_comes_round and unseen_count(start) and STOCK in until_a_card_is_seen(start, win):
        solvers = solve(start, seconds).line
        if solvers and len(win) > len(solvers) + _LONGEST_DETOUR:
            return tidied(start, solvers, whole=False)
    return win


def _along(position: Position, line: Sequence[Move]) -> Iterator[tuple[Position, Move]]:
    for move in line:
        yield position, move
        position = make_move(position, move)


def _without_idling(start: Position, win: list[Move]) -> list[Move]:
    """A solver may move a lone card only to dodge the next deal. A win that never does is better."""
    idle = [made for made, step in enumerate(_along(start, win)) if is_idle(*step)]
    habits, first = habits_of(start.variant.game), until_a_card_is_seen(start, win)
    if idle and idle[0] >= len(first) and (rest := habits.plain_win(after_moves(start, first))):
        return first + rest
    return (habits.plain_win(start) if idle else []) or win


def _passed_over(start: Position, line: list[Move]) -> Iterator[tuple[int, Position, Move]]:
    """The obvious moves that a line leaves to tap the stock, each with how far it has come."""
    habits = habits_of(start.variant.game)
    for made, (position, move) in enumerate(_along(start, line)):
        if move == STOCK:
            yield from ((made, position, obvious) for obvious in habits.obvious_moves(position))


def _taking_the_obvious(hints: HintStore, start: Position, win: list[Move], judge: Judge) -> list[Move]:
    """An obvious move is made before the stock is tapped, if the solver can win after it.

    Where wins are alike, hints must keep to the line that copies are told by, so only the losses are of use.
    """
    asked, may_change = set[str](), not start.variant.rules.wins_are_alike
    while len(asked) < _MOST_ASKED:
        for made, position, move in _passed_over(start, until_a_card_is_seen(start, win)):
            if (cards := cards_of(position, move)) not in asked:
                asked.add(cards)
                if judge(after := make_move(position, move)) == Verdict.WINNABLE and may_change:
                    win = tidied(start, [*win[:made], move, *hints.any_win(after)], whole=False)
                break
        else:
            break
    return win


def coach_to_the_end(
    hints: HintStore, position: Position, judge: Judge, seconds: float, stop: Callable[[], bool]
) -> bool:
    """Stores a coached hint for each move that Hint would give from a winnable position. False if it was stopped."""
    while not is_won(position) and not finishing_moves(position):
        if coached := hints.coached(position):
            position = make_move(position, coached.line[0])
        elif stop():
            return False
        else:
            coach_once(hints, position, judge, seconds)
    return True


def coach_if_it_wins(hints: HintStore, dealt: Position) -> None:
    """Spares the solver's checks where the coach wins unaided."""
    rules = dealt.variant.rules
    if rules.wins_are_alike and (known := hints.advice(dealt)) and known.action:
        hints.store_coached(dealt, hints.any_win(dealt))  # copies are told by the line stored with the deal
    elif not rules.stock_comes_round:  # or only the solver can tell a detour
        line, end = without_loops(dealt, play_deal(dealt).line)
        if is_won(end):
            hints.store_coached(dealt, tidied(dealt, line))
