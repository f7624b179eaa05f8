"""The days that count for streaks and medals, and runs of them. Days are Kathmandu's."""

from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Q

from common import rows
from common.calendar import KATHMANDU, today
from games.engine import VARIANTS
from games.engine.grades import Grade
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


class Mend(NamedTuple):
    """The missed days whose making up would lengthen the current streak."""

    days: list[date]  # the earliest first
    variant: str  # of a deal of the earliest
    streak: int  # if they were all made up today

    @property
    def last_chance(self) -> date:
        return self.days[0] + TIME_TO_MAKE_UP


def streak_of(days: Iterable[date]) -> Streak:
    ending_on: dict[date, int] = {}
    for day in sorted(days):
        ending_on[day] = ending_on.get(day - DAY, 0) + 1
    now = today()
    return Streak(ending_on.get(now) or ending_on.get(now - DAY, 0), max(ending_on.values(), default=0))


def can_make_up(day: date, on: date) -> bool:
    return DAY <= on - day <= TIME_TO_MAKE_UP


@cache
def _wins() -> rows.Statement:
    """Pairs of a deal's date and the time of winning. A ranked win needs no time, and an offline one has no date."""
    condition, values = rows.condition_of(Result.objects.wins().filter(Q(day__isnull=False) | Q(offline=True)))
    return (
        "SELECT deal.date, played_at FROM games_game JOIN games_dailydeal deal ON deal.id = daily_id"
        " WHERE kind = 'practice' AND status = 'won' AND player_id = %s AND deal.variant = COALESCE(%s, deal.variant)"
        " UNION SELECT day, CASE WHEN offline THEN ended_at END FROM leaderboards_result"
        f" WHERE {condition} AND player_id = %s AND variant = COALESCE(%s, variant)"
    ), values


def _date_of(stored: date | str) -> date:
    return date.fromisoformat(str(stored))


def _day_at(stored: datetime | str) -> date:
    """SQLite's times are in UTC, but do not say so."""
    at = datetime.fromisoformat(str(stored))
    return at.replace(tzinfo=at.tzinfo or UTC).astimezone(KATHMANDU).date()


def counted_days(player_id: int | None, variant: str | None = None) -> dict[date, Way]:
    query, values = _wins()
    won, offline, made_up = dict[date, Way](), dict[date, Way](), dict[date, Way]()
    for day, at in rows.values(query, player_id, variant, *values, player_id, variant) if player_id else []:
        if at is None:
            won[_date_of(day)] = Way.WON
        elif day is None:
            offline[_day_at(at)] = Way.OFFLINE
        elif can_make_up(_date_of(day), _day_at(at)):
            made_up[_date_of(day)] = Way.MADE_UP
    return made_up | offline | won


def days_won(player_id: int | None) -> set[date]:
    return set(counted_days(player_id))


def day_made_up_by(game: Game, days: dict[date, Way]) -> date | None:
    """The date of its deal, if that counts only because of this win."""
    if not (game.kind == Game.Kind.PRACTICE and game.won and game.daily):
        return None
    day = game.daily.date
    if days.get(day) != Way.MADE_UP:
        return None
    wins = Game.objects.filter(player=game.player_id, daily__date=day, kind=game.kind, status=game.status)
    ends = wins.order_by("played_at", "created_at").values_list("pk", "played_at")
    return day if next((pk for pk, at in ends if can_make_up(day, _day_at(at))), None) == game.pk else None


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
    found = rows.values(
        "SELECT date, variant, grade, id IN (SELECT daily_id FROM games_game WHERE player_id = %s"
        " AND status = 'playing' AND daily_id IS NOT NULL) FROM games_dailydeal WHERE date BETWEEN %s AND %s",
        player_id,
        first,
        last,
    )
    grades, variants = list(Grade), list(VARIANTS)
    ranked = sorted(
        (not in_play, grades.index(Grade(grade or Grade.MEDIUM)), variants.index(variant), _date_of(day), variant)
        for day, variant, grade, in_play in found
        if variant in VARIANTS
    )
    return {day: variant for *_, day, variant in reversed(ranked)}
