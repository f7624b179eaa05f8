"""Counting a day from the games. It is counted again until the week after it has ended, and then stands."""

import math
import time
from datetime import date, datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.deals.calendar import KATHMANDU, today
from games.models import Game
from games.play.overview import grades_on
from leaderboards.boards.turnout import turnout

from .models import DayCount

DAYS_SHOWN = 30
NEXT_DAY, NEXT_WEEK = range(1, 2), range(7, 14)  # days after


def _start_of(day: date, days_later: int = 0) -> datetime:
    return datetime.combine(day + timedelta(days=days_later), datetime.min.time(), KATHMANDU)


def _during(field: str, day: date, days: range = range(1)) -> Q:
    return Q(**{f"{field}__gte": _start_of(day, days.start), f"{field}__lt": _start_of(day, days.stop)})


def _count(day: date) -> None:
    played = Game.objects.filter(moves__gt=0)
    games, theirs = played.filter(_during("created_at", day)), played.filter(player=OuterRef("player"))
    firsts = games.filter(~Exists(theirs.filter(created_at__lt=OuterRef("created_at"))))

    def players(having: Q | None = None) -> Count:
        return Count("player", distinct=True, filter=having)

    counts = firsts.aggregate(
        new=players(),
        back_next_day=players(Q(Exists(theirs.filter(_during("created_at", day, NEXT_DAY))))),
        back_next_week=players(Q(Exists(theirs.filter(_during("created_at", day, NEXT_WEEK))))),
        first_finished=players(~Q(status=Game.Status.PLAYING)),
        first_won=players(Q(status=Game.Status.WON)),
    )
    counts |= games.aggregate(players=players()) | {
        "counted_at": timezone.now(),
        "sign_ups": User.objects.exclude(username=None).filter(_during("date_joined", day)).count(),
        "deals": {variant: [grade, *turnout(variant, day)] for variant, grade in grades_on(day).items()},
    }
    DayCount.objects.update_or_create(day=day, defaults=counts)


def shown_days() -> list[date]:
    """Oldest first."""
    return [today() - timedelta(days=ago) for ago in reversed(range(DAYS_SHOWN))]


def count_open_days(seconds: float = math.inf) -> None:
    """Today first, and then those that have waited longest, for as long as there is time."""
    deadline, days = time.perf_counter() + seconds, shown_days()
    counted = dict(DayCount.objects.filter(day__in=days).values_list("day", "counted_at"))
    waiting = [day for day in days[-2::-1] if day not in counted or counted[day] < _start_of(day, NEXT_WEEK.stop)]
    for day in [days[-1], *sorted(waiting, key=lambda day: counted.get(day, _start_of(days[0])))]:
        _count(day)
        if time.perf_counter() > deadline:
            return
