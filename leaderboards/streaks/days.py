"""The days that count for streaks and medals, and runs of them. Days are Kathmandu's."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Case, Q, When

from common.calendar import KATHMANDU, today
from games.models import Game
from leaderboards.models import Result

DAY = timedelta(days=1)
TIME_TO_MAKE_UP = 7 * DAY


class Way(StrEnum):
    """How a day came to count. Of several, the first here is shown."""

    WON = "won"  # a ranked attempt at its deal, whenever that was finished
    OFFLINE = "offline"
    MADE_UP = "made-up"


class Streak(NamedTuple):
    current: int  # stands until a whole day has been missed
    longest: int


def streak_of(days: Iterable[date]) -> Streak:
    ending_on: dict[date, int] = {}
    for day in sorted(days):
        ending_on[day] = ending_on.get(day - DAY, 0) + 1
    now = today()
    return Streak(ending_on.get(now) or ending_on.get(now - DAY, 0), max(ending_on.values(), default=0))


def can_make_up(day: date, on: date) -> bool:
    return DAY <= on - day <= TIME_TO_MAKE_UP


def day_at(moment: datetime) -> date:
    return moment.astimezone(KATHMANDU).date()


def counted_days(player_id: int | None, variant: str | None = None) -> dict[date, Way]:
    if not player_id:
        return {}
    mine = Q(player=player_id, variant=variant) if variant else Q(player=player_id)
    practice = Game.objects.filter(mine, kind=Game.Kind.PRACTICE, status=Game.Status.WON, daily__isnull=False)
    practised = practice.values_list("daily__date", "played_at")
    # A ranked win counts for its deal's day, and an offline one for the day on which it ended.
    wins = Result.objects.wins().filter(mine, Q(day__isnull=False) | Q(offline=True))
    ends = wins.values_list("day", Case(When(offline=True, then="ended_at"))).distinct()
    return (
        {day: Way.MADE_UP for day, at in practised if can_make_up(day, day_at(at))}
        | {day_at(at): Way.OFFLINE for day, at in ends if not day}
        | {day: Way.WON for day, _ in ends if day}
    )
