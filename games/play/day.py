"""A day's deals as one player finds them, and which to play next."""

from datetime import date
from typing import NamedTuple

from games.engine import VARIANTS, Variant
from games.engine.grades import Grade
from games.models import Game

from .overview import games_of_day, grades_on


class Offer(NamedTuple):
    """One of the day's deals."""

    variant: Variant
    grade: str | None  # None while it is being prepared
    attempt: Game | None

    @property
    def is_over(self) -> bool:
        return self.attempt is not None and not self.attempt.in_play


def ranked_attempts(player_id: int | None, day: date) -> dict[str, Game]:
    games = games_of_day(player_id, day) if player_id else []
    return {game.variant: game for game in games if game.kind == Game.Kind.DAILY}


def offers_on(day: date, player_id: int | None) -> dict[str, Offer]:
    grades, attempts = grades_on(day), ranked_attempts(player_id, day)
    return {name: Offer(variant, grades.get(name), attempts.get(name)) for name, variant in VARIANTS.items()}


def next_offer(offers: dict[str, Offer]) -> Offer | None:
    """One that is in play, or else the easiest that has not been tried. The registry's order breaks ties."""
    left = [offer for offer in offers.values() if offer.grade is not None and not offer.is_over]
    return min(
        left, key=lambda offer: (not offer.attempt, list(Grade).index(Grade(offer.grade or Grade.MEDIUM))), default=None
    )
