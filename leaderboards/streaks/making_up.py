"""Making up a missed day, by winning one of its deals in practice."""

from collections.abc import Collection
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from common.calendar import today
from games.engine import VARIANTS
from games.engine.grades import Grade
from games.models import DailyDeal, Game

from .days import DAY, TIME_TO_MAKE_UP, Way, can_make_up, day_at, streak_of


class Mend(NamedTuple):
    """The missed days whose making up would lengthen the current streak."""

    days: list[date]  # the earliest first
    variant: str  # of a deal of the earliest
    streak: int  # if they were all made up today

    @property
    def last_chance(self) -> date:
        return self.days[0] + TIME_TO_MAKE_UP


def day_made_up_by(game: Game, days: dict[date, Way]) -> date | None:
    """The date of its deal, if that counts only because of this win."""
    if not (game.kind == Game.Kind.PRACTICE and game.won and game.daily):
        return None
    day = game.daily.date
    if days.get(day) != Way.MADE_UP:
        return None
    wins = Game.objects.filter(player=game.player_id, daily__date=day, kind=game.kind, status=game.status)
    ends = wins.order_by("played_at", "created_at").values_list("pk", "played_at")
    return day if next((pk for pk, at in ends if can_make_up(day, day_at(at))), None) == game.pk else None


def mend_of(player_id: int | None, days: Collection[date]) -> Mend | None:
    """Days before the player's first win were not missed."""
    now = today()
    first = max(min(days, default=now), now - TIME_TO_MAKE_UP)
    missed = [day for back in range(1, (now - first).days + 1) if (day := now - back * DAY) not in days]
    deals = _deals_to_offer(player_id, missed[-1], missed[0]) if missed else {}
    # Nothing can bridge a day that had no deals.
    bridged = sorted(takewhile(deals.__contains__, missed))
    return Mend(bridged, deals[bridged[0]], streak_of([*days, *bridged]).current) if bridged else None


def _deals_to_offer(player_id: int | None, first: date, last: date) -> dict[date, str]:
    """For each day, the variant of a deal that the player has in play, or else of the easiest."""
    games = Game.objects.filter(player=player_id or 0, status=Game.Status.PLAYING)
    in_play, grades, variants = set(games.values_list("daily", flat=True)), list(Grade), list(VARIANTS)
    deals = DailyDeal.objects.filter(date__range=(first, last), variant__in=variants)
    ranked = sorted(
        (pk not in in_play, grades.index(Grade(grade or Grade.MEDIUM)), variants.index(variant), day, variant)
        for pk, day, variant, grade in deals.values_list("pk", "date", "variant", "grade")
    )
    return {day: variant for *_, day, variant in reversed(ranked)}
