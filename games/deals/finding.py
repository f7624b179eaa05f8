"""Shuffling until a deal can be won, or has a grade. This loads the solver and the coach."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from games.coach import coach_of, grade_of, play_deal
from games.coach.grading import TRIES, is_worth_grading
from games.engine import Move, Position, Variant, Verdict, deal
from games.engine.grades import Grade
from games.engine.moves import without_loops
from games.engine.tidying import tidied
from games.fairness.likeness import choices_in, share_in_order
from games.hints.hint_store import HintStore
from games.solver import solve
from games.solver.search import Budget, clock_that_runs_out

from .shuffle import new_seed, shuffled

LEAST_FOR_A_SHUFFLE = 0.05  # seconds counted, so that a solver that gives up at once does not spin
TRIES_COMPARED, MOST_ALIKE = 300, 0.7  # fallible tries, and the share of a win's moves that may be in the hints


class WonDeal(NamedTuple):
    variant: Variant
    seed: str
    deck: str
    line: tuple[Move, ...]

    def store_hints(self) -> None:
        HintStore(self.variant.name, self.deck).store_win(deal(self.variant, self.deck.split()), self.line)


def find_won_deal(variant: Variant, stop: Callable[[], bool], seconds: float = math.inf) -> WonDeal | None:
    """It begins no further shuffle once it has searched for `seconds`."""
    patience = variant.rules.patience(variant).deal
    while seconds > 0 and not stop():
        seed = new_seed()
        deck = shuffled(variant, seed)
        solution = solve(deal(variant, deck.split()), patience, clock_that_runs_out(stop))
        if solution.verdict == Verdict.WINNABLE:
            return WonDeal(variant, seed, deck, solution.line)
        seconds -= max(solution.ms / 1000, LEAST_FOR_A_SHUFFLE)
    return None


def find_graded_deal(variant: Variant, grade: Grade, stop: Callable[[], bool], seconds: float) -> WonDeal | None:
    budget = Budget(seconds, clock := clock_that_runs_out(stop))
    while budget.left() > 0:
        seed = new_seed()
        deck = shuffled(variant, seed)
        dealt = deal(variant, deck.split())
        if is_worth_grading(dealt, grade) and grade_of(dealt).grade is grade and (line := _win(dealt, grade, clock)):
            return WonDeal(variant, seed, deck, without_loops(dealt, line)[0])
    return None


def _win(dealt: Position, grade: Grade, clock: Callable[[], float]) -> Sequence[Move]:
    """The line to store with a graded deal, or none if the deal will not do."""
    return _distinct_hints(dealt) if dealt.variant.rules.wins_are_alike else _shortest_win(dealt, grade, clock)


def _fallible_wins(dealt: Position, tries: int) -> Iterator[Sequence[Move]]:
    coach = coach_of(dealt.variant.game)
    for seed, left in enumerate(coach.tries(dealt, range(tries))):
        if not left:
            yield coach.play(dealt, coach.players[seed % len(coach.players)], seed).line


def _shortest_win(dealt: Position, grade: Grade, clock: Callable[[], float]) -> Sequence[Move]:
    """The shortest of the fallible players' wins, which needs no solver. A coach that sets grades must win too."""
    variant, wins = dealt.variant, list[Sequence[Move]]()
    if variant.rules.grading(variant).by_coach and grade is not Grade.EXPERT:
        if (played := play_deal(dealt)).left:
            return ()
        wins.append(played.line)
    wins += _fallible_wins(dealt, TRIES)
    return min(wins, key=len, default=None) or solve(dealt, variant.rules.patience(variant).deal, clock).line


def _distinct_hints(dealt: Position) -> Sequence[Move]:
    """The coach's win, which Hint will give, unless a fallible player's is like it."""
    if (hinted := play_deal(dealt)).left:
        return ()
    line = tidied(dealt, without_loops(dealt, hinted.line)[0])
    return () if is_like_ordinary_play(dealt, line) else line


def is_like_ordinary_play(dealt: Position, hinted: Sequence[Move]) -> bool:
    """Whether an honest win could be taken for a copy of these hints."""
    hints, wins = choices_in(dealt, hinted), _fallible_wins(dealt, TRIES_COMPARED)
    return any(share_in_order(choices_in(dealt, win), hints) > MOST_ALIKE for win in wins)
