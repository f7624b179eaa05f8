"""How hard a deal is for a person, and which grades a variant has."""

from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


class Grading(NamedTuple):
    week: str = "EMEHMEM"  # the first letter of each daily deal's grade, from Sunday
    offered: tuple[Grade, ...] = tuple(Grade)  # common enough among shuffles to be kept in stock
    par: int = 0  # the work left that is still a good result
    by_coach: bool = False  # ordinary players seldom win, so the coach's own win is what parts Hard from Expert

    def nearest(self, wanted: Grade) -> list[Grade]:
        """Those on offer, the most like a wanted grade first."""
        order = list(Grade)
        return sorted(self.offered, key=lambda grade: abs(order.index(grade) - order.index(wanted)))

    def on(self, days_since_sunday: int) -> Grade:
        return next(grade for grade in Grade if grade[0] == self.week[days_since_sunday].lower())
