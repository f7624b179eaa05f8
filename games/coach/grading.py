"""A deal's grade, from how often fallible players win it. The same deck always gets the same one."""

from statistics import fmean
from typing import NamedTuple

from games.engine import Position, Verdict
from games.engine.grades import Grade
from games.solver import solve

from .coach import coach_of, play_deal

TRIES, FIRST_TRIES = 96, 6
LEAST_CHANCE = {Grade.EASY: 0.8, Grade.MEDIUM: 0.5, Grade.HARD: 0.2}


class Graded(NamedTuple):
    grade: Grade
    chance: float  # that an ordinary player wins at the first try


def grade_of(dealt: Position) -> Graded:
    grading = dealt.variant.rules.grading(dealt.variant)
    left = coach_of(dealt.variant.game).tries(dealt, range(TRIES))
    chance = left.count(0) / TRIES
    grade = next((grade for grade, least in LEAST_CHANCE.items() if chance >= least), Grade.EXPERT)
    if grade is Grade.EXPERT and grading.by_coach:
        grade = Grade.EXPERT if play_deal(dealt).left else Grade.HARD
    elif grade is Grade.EXPERT and fmean(left) <= grading.par:
        can_be_won = (
            chance or solve(dealt, dealt.variant.rules.patience(dealt.variant).deal).verdict == Verdict.WINNABLE
        )
        grade = Grade.HARD if can_be_won else grade
    return Graded(grade, chance)


def is_worth_grading(dealt: Position, wanted: Grade) -> bool:
    """A quick look, which turns most shuffles down."""
    grading = dealt.variant.rules.grading(dealt.variant)
    if wanted is Grade.HARD and grading.by_coach:
        return True
    left = coach_of(dealt.variant.game).tries(dealt, range(FIRST_TRIES))
    if wanted is Grade.EXPERT:
        return left.count(0) < FIRST_TRIES / 2
    return left.count(0) / FIRST_TRIES >= LEAST_CHANCE[wanted] * 0.8 or (
        wanted is Grade.HARD and fmean(left) <= grading.par
    )
