"""Shuffling until a deal can be won, or has a grade. This loads the solver and the coach."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.coach import coach_of, grade_of, play_deal
from games.coach.grading import TRIES, is_worth_grading
from games.engine import Move, Position, Variant, Verdict, deal
from games.engine.grades import Grade
from games.engine.moves import without_loops
from games.hints.knowledge import Knowledge
from games.lanes import clock_that_gives_way
from games.solver import solve
from games.solver.search import Budget

from .shuffle import new_seed, shuffled

LEAST_FOR_A_SHUFFLE = 0.05  # seconds counted, so that a solver that gives up at once does not spin


class WonDeal(NamedTuple):
    variant: Variant
    seed: str
    deck: str
    line: tuple[Move, ...]

    def store_hints(self) -> None:
        Knowledge(self.variant.name, self.deck).store_win(deal(self.variant, self.deck.split()), self.line)


def find_won_deal(variant: Variant, give_way: Callable[[], bool], seconds: float = math.inf) -> WonDeal | None:
    """It begins no further shuffle once it has searched for `seconds`."""
    patience = variant.rules.patience(variant).deal
    while seconds > 0 and not give_way():
        seed = new_seed()
        deck = shuffled(variant, seed)
        solution = solve(deal(variant, deck.split()), patience, clock_that_gives_way(give_way))
        if solution.verdict == Verdict.WINNABLE:
            return WonDeal(variant, seed, deck, solution.line)
        seconds -= max(solution.ms / 1000, LEAST_FOR_A_SHUFFLE)
    return None


def find_graded_deal(variant: Variant, grade: Grade, give_way: Callable[[], bool], seconds: float) -> WonDeal | None:
    budget = Budget(seconds, clock := clock_that_gives_way(give_way))
    while budget.left() > 0:
        seed = new_seed()
        deck = shuffled(variant, seed)
        dealt = deal(variant, deck.split())
        if (
            is_worth_grading(dealt, grade)
            and grade_of(dealt, clock).grade is grade
            and (line := _win(dealt, grade, clock))
        ):
            return WonDeal(variant, seed, deck, without_loops(dealt, line)[0])
    return None


def _win(dealt: Position, grade: Grade, clock: Callable[[], float]) -> Sequence[Move]:
    """The shortest of the fallible players' wins, which needs no solver. A coach that sets grades must win too."""
    variant, coach = dealt.variant, coach_of(dealt.variant.game)
    wins = []
    if variant.rules.grading(variant).by_coach and grade is not Grade.EXPERT:
        if (played := play_deal(dealt, clock)).left:
            return ()
        wins.append(played.line)
    seeds = [seed for seed, left in enumerate(coach.tries(dealt, range(TRIES))) if not left]
    wins += [coach.play(dealt, coach.players[seed % len(coach.players)], seed).line for seed in seeds]
    return min(wins, key=len, default=None) or solve(dealt, variant.rules.patience(variant).deal, clock).line
