"""What a player has done with a day's deals, which decides what a button for each would do."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from common.calendar import today
from games.models import Game
from games.play.overview import games_of_day
from leaderboards.models import Result
from leaderboards.streaks.days import can_make_up, counted_days


@dataclass
class Attempts:
    """One player's games of one daily deal."""

    variant: str
    day: date
    tried: bool = False  # so any further game is practice
    ranked: Game | None = None
    in_play: Game | None = None
    makes_up: bool = False  # a win in practice now would make up the day

    @property
    def result(self) -> Result | None:
        return getattr(self.ranked, "result", None) if self.ranked and not self.ranked.in_play else None


def attempts_of(player_id: int | None, day: date, variants: Collection[str]) -> dict[str, Attempts]:
    missed = can_make_up(day, today()) and day not in counted_days(player_id)
    found = {variant: Attempts(variant, day, makes_up=missed) for variant in variants}
    games = games_of_day(player_id, day).filter(variant__in=variants)
    for game in games.select_related("result").order_by("created_at"):
        attempts = found[game.variant]
        attempts.tried = True
        if game.kind == Game.Kind.DAILY:
            attempts.ranked = game
        if game.in_play and (game is attempts.ranked or not attempts.in_play):
            attempts.in_play = game
    return found
