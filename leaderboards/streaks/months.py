"""A month's calendar of days won, and its medal."""

from calendar import SUNDAY, Calendar
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from common.calendar import today
from games.models import DailyDeal

from .days import DAY, Way, can_make_up


class Medal(NamedTuple):
    days: int  # that count, in one month
    metal: str
    name: str | Promise


MEDALS = (
    Medal(5, "bronze", _("Bronze medal")),
    Medal(15, "silver", _("Silver medal")),
    Medal(25, "gold", _("Gold medal")),
)


@dataclass(frozen=True)
class Month:
    first: date
    days_won: Collection[date]  # of any month

    @property
    def last(self) -> date:
        return (self.first + timedelta(days=31)).replace(day=1) - timedelta(days=1)

    @property
    def weeks(self) -> list[list[date]]:
        return Calendar(SUNDAY).monthdatescalendar(self.first.year, self.first.month)

    @property
    def won(self) -> set[date]:
        return {day for day in self.days_won if day.replace(day=1) == self.first}

    @property
    def medal(self) -> Medal | None:
        return next((medal for medal in reversed(MEDALS) if len(self.won) >= medal.days), None)

    def next_medal(self) -> Medal | None:
        """If there are still enough days to earn it, among those to come and those that can be made up."""
        now, won = today(), self.won
        goal = next((medal for medal in MEDALS if len(won) < medal.days), None)
        within_reach = won | {day for number in range(self.last.day) if (day := self.first + number * DAY) >= now}
        if goal and len(within_reach) < goal.days:
            within_reach |= {day for day in dealt_in(self) if can_make_up(day, now)}
        return goal if goal and len(within_reach) >= goal.days else None


def months_with_medals(days_won: Collection[date]) -> list[Month]:
    """The latest first."""
    months = (Month(first, days_won) for first in sorted({day.replace(day=1) for day in days_won}, reverse=True))
    return [month for month in months if month.medal]


def dealt_in(month: Month) -> set[date]:
    """The days so far that had deals."""
    deals = DailyDeal.objects.filter(date__range=(month.first, min(month.last, today())))
    return set(deals.values_list("date", flat=True).distinct())


def calendar_of(first: date, days: dict[date, Way]) -> dict[str, Any]:
    """What `calendar.html` needs, for the month that begins on `first`."""
    month = Month(first, days)
    ways = {day: days[day] for day in month.won}
    return {
        "month": month,
        "today": today(),
        "dealt": dealt_in(month),
        "weeks": [[(day, ways.get(day)) for day in week] for week in month.weeks],
        "ways": set(ways.values()),
    }
