"""Runs of days with a daily deal won. A win counts for its deal's date in Kathmandu, whenever it was finished."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from games.deals.calendar import today
from leaderboards.models import Result

DAY = timedelta(days=1)


class Streak(NamedTuple):
    current: int  # stands until a whole day has been missed
    longest: int


def streak_of(days: Iterable[date]) -> Streak:
    ending_on: dict[date, int] = {}
    for day in sorted(days):
        ending_on[day] = ending_on.get(day - DAY, 0) + 1
    now = today()
    return Streak(ending_on.get(now) or ending_on.get(now - DAY, 0), max(ending_on.values(), default=0))


def days_won(player_id: int | None) -> set[date]:
    wins = Result.objects.wins().filter(player=player_id or 0, day__isnull=False)
    return {day for day in wins.values_list("day", flat=True).distinct() if day} if player_id else set()
