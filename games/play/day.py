"""A day's deals as one player finds them, and which to play next."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from games.engine import GAMES, VARIANTS, Variant
from games.engine.grades import Grade
from games.models import Game

from .overview import grades_on

_FIRST_NUMBERED = date(2026, 1, 1)


class Offer(NamedTuple):
    """One of the day's deals."""

    variant: Variant
    grade: str | None  # None while it is being prepared
    attempt: Game | None

    @property
    def is_over(self) -> bool:
        return self.attempt is not None and not self.attempt.in_play

    @property
    def can_be_played(self) -> bool:
        return self.grade is not None and not self.is_over


def number_of(day: date) -> int | None:
    """The running number of the deal of the day."""
    return (day - _FIRST_NUMBERED).days + 1 if day >= _FIRST_NUMBERED else None


def leading_variant(day: date, grades: Mapping[str, str | None]) -> str:
    """The one that everybody plays: the first game's Easy deal. Its settings take turns, so each day has just one."""

    def hardness(variant: Variant) -> tuple[int, bool]:
        stored = grades.get(variant.name)
        planned = variant.rules.grading(variant).on(day.isoweekday() % 7)
        return list(Grade).index(planned if stored is None else Grade(stored or Grade.EASY)), stored is None

    return min(next(iter(GAMES.values())), key=hardness).name


def deal_of_the_day(day: date, offers: Mapping[str, Offer]) -> Offer:
    return offers[leading_variant(day, {name: offer.grade for name, offer in offers.items()})]


def offers_on(day: date, attempts: Iterable[Game]) -> dict[str, Offer]:
    """With a player's ranked attempts at them."""
    grades, tried = grades_on(day), {game.variant: game for game in attempts}
    return {name: Offer(variant, grades.get(name), tried.get(name)) for name, variant in VARIANTS.items()}


def next_offer(offers: dict[str, Offer]) -> Offer | None:
    """One that is in play, or else the easiest that has not been tried. The registry's order breaks ties."""
    left = [offer for offer in offers.values() if offer.can_be_played]
    return min(
        left, key=lambda offer: (not offer.attempt, list(Grade).index(Grade(offer.grade or Grade.MEDIUM))), default=None
    )
