"""A game's chances move by move, and the moves that mattered, judged only by what the player could see."""

import random
from collections.abc import Callable, Sequence
from itertools import pairwise

from games.engine import STOCK, Move, Position, is_won, make_move
from games.engine.key_moves import Finding, KeyMove
from games.engine.moves import after_moves
from games.engine.unseen import unseen_count
from games.solver.search import Budget

from .coach import coach_of
from .view import View

MOST_POINTS, ROUNDS, TRIES_IN_A_ROUND = 120, 12, 9
SUSPECTS, MOST_KEY_MOVES, TRIES_FOR_A_VERDICT = 6, 3, 150
CLEARLY = 15  # in a hundred: about three times the error of two figures from so many tries
PLAN_SECONDS = 0.5

Chances = list[tuple[int, int]]  # after so many moves, the chance in a hundred


def _good_ends(position: Position, count: int, seed: int, moves: Sequence[Move] = ()) -> int:
    """Of so many tries by ordinary players after these moves, each with another guess at the unseen cards."""
    variant, view = position.variant, View.of(position)
    guesses = view.guesses(count if unseen_count(position) else 1, random.Random(seed))
    coach, each, par = coach_of(variant.game), count // len(guesses), variant.rules.grading(variant).par
    good = 0
    for number, guess in enumerate(guesses):
        first = seed * count + number * each
        good += sum(left <= par for left in coach.tries(after_moves(guess, moves), range(first, first + each)))
    return good


def chances_along(positions: Sequence[Position], moves: Sequence[Move], budget: Budget) -> Chances:
    """Turning a stock that comes round changes nothing, so it gets no point."""
    skipped = STOCK if positions[0].variant.rules.stock_comes_round else None
    points = [made for made, move in enumerate(moves, 1) if move != skipped]
    points = sorted({0, *points[:: len(points) // MOST_POINTS + 1], len(moves)})
    good, rounds = dict.fromkeys(points, 0), 0
    while rounds < ROUNDS and (not rounds or budget.left() > budget.spent() / rounds):
        for made in points:
            good[made] += _good_ends(positions[made], TRIES_IN_A_ROUND, rounds)
        rounds += 1
    return [(made, round(100 * count / rounds / TRIES_IN_A_ROUND)) for made, count in good.items()]


def _chance(position: Position, moves: Sequence[Move] = ()) -> int:
    return round(100 * _good_ends(position, TRIES_FOR_A_VERDICT, ROUNDS, moves) / TRIES_FOR_A_VERDICT)


def _judge(made: int, before: Position, move: Move, lost_it: bool) -> KeyMove | None:
    """The coach goes on from both moves to the next card seen, so that the player's is not blamed for less help."""
    coach, after = coach_of(before.variant.game), make_move(before, move)
    better = coach.plan(View.of(before), seconds=PLAN_SECONDS)
    shows_a_card = unseen_count(after) < unseen_count(before)
    played = _chance(before, [move, *(() if shows_a_card else coach.plan(View.of(after), seconds=PLAN_SECONDS))])
    best = _chance(before, better) if better and better[0] != move else played
    in_plain_sight = unseen_count(before) <= 1  # the last card can be worked out
    if better and (lost_it if in_plain_sight else best - played >= CLEARLY):
        return KeyMove(made, Finding.MISTAKE, best, played, " ".join(map(str, better)))
    if shows_a_card and played - (then := _chance(after)) >= CLEARLY:
        return KeyMove(made, Finding.BAD_CARDS, played, then)
    return KeyMove(made, Finding.UNSEEN, played, played) if lost_it and not in_plain_sight else None


def key_moves_of(
    positions: Sequence[Position],
    moves: Sequence[Move],
    chances: Chances,
    losing: int | None,
    clock: Callable[[], float],
) -> list[KeyMove]:
    """`losing` is the number of moves before the one that is proved to have lost."""
    changes = sorted((now - was, made - 1, was, now) for (_, was), (made, now) in pairwise(chances))
    suspects = [made for change, made, *_ in changes[:SUSPECTS] if change < 0 and (losing is None or made < losing)]
    found = []
    for made in suspects if losing is None else [losing, *suspects]:
        clock()  # which lets hints by
        found.append(_judge(made, positions[made], moves[made], made == losing))
    key_moves = list(filter(None, found))[:MOST_KEY_MOVES]
    if is_won(positions[-1]):
        gains = [KeyMove(made, Finding.GOOD, was, now) for change, made, was, now in changes[::-1] if change >= CLEARLY]
        key_moves = (key_moves[: MOST_KEY_MOVES - 1] + gains)[:MOST_KEY_MOVES]
    return sorted(key_moves)
