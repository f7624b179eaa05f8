"""The board of one variant for a day, a week or all time. Each player stands on it with their best daily deal.

Counting the places ahead of a time would cost more as a board grows. So times fall into narrow bands, each with a
tally: a rank is the sum of the tallies ahead, and a count within one band. Ranks and rows are read in plain SQL,
which can compare several columns at once and pick a page's rows from the index before joining them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, NamedTuple
from uuid import UUID

from django.db.models import QuerySet, Sum

from common import rows as sql
from common.calendar import today
from leaderboards.models import RANKING, Place, Result, Results, Tally, band_of
from leaderboards.wins import winning_score

PLACING = ("piles", "ms", "moves", "result_id")
_LINES = f"""
    SELECT result.key, account.username, result.day, place.piles, place.ms, place.moves
    FROM (
        SELECT * FROM leaderboards_place WHERE board = %s AND piles = %s AND ms >= %s
        ORDER BY {", ".join(PLACING)} LIMIT %s OFFSET %s
    ) place
    JOIN leaderboards_result result ON result.id = place.result_id
    JOIN accounts_user account ON account.id = place.player_id
    ORDER BY place.ms, place.moves, place.result_id
"""


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    ALL_TIME = "all-time"


def week_of(day: date) -> tuple[date, date]:
    """Nepal's week runs from Sunday to Saturday."""
    sunday = day - timedelta(days=day.isoweekday() % 7)
    return sunday, sunday + timedelta(days=6)


@dataclass(frozen=True)
class Row:
    rank: int
    result: Result


class ShownRow(NamedTuple):
    """What a page shows of a row."""

    rank: int
    key: UUID
    name: str | None  # none for a result that is not on the board, such as a guest's
    day: date
    piles: int
    ms: int
    moves: int

    @classmethod
    def of(cls, row: Row, name: str | None) -> "ShownRow":
        result = row.result
        assert result.day
        return cls(
            row.rank, result.key, name if result.listed else None, result.day, result.piles, result.ms, result.moves
        )


@dataclass(frozen=True)
class Board:
    variant: str
    day: date
    span: Span = Span.DAY

    ranking: ClassVar[tuple[str, ...]] = RANKING

    @property
    def days(self) -> tuple[date, date]:
        """The first and the last."""
        if self.span == Span.ALL_TIME:
            return date.min, date.max
        return week_of(self.day) if self.span == Span.WEEK else (self.day, self.day)

    @property
    def is_current(self) -> bool:
        return today() <= self.days[1]

    @property
    def key(self) -> str:
        if self.span == Span.DAY:
            return f"{self.variant} {self.day}"
        return f"{self.variant} week {self.days[0]}" if self.span == Span.WEEK else self.variant

    @property
    def url(self) -> str:
        span = "" if self.span == Span.DAY else f"{self.span}/"
        return f"/leaderboard/{self.variant}/{span}{'' if self.is_current else f'{self.day}/'}"

    def places(self) -> QuerySet[Place]:
        return Place.objects.filter(board=self.key)

    def results_of(self, player_id: int) -> Results:
        """Best first, with those that may not stand on the board."""
        results = Result.objects.filter(player=player_id, variant=self.variant, day__range=self.days)
        return results.select_related("player").order_by(*self.ranking)

    def best_of(self, player_id: int) -> Result | None:
        """The result that stands, or would stand, for a player."""
        return self.results_of(player_id).fair().first()

    @cached_property
    def tallies(self) -> list[tuple[int, int, int]]:
        """Piles, band and size, best first."""
        load_tallies([self])
        return self.tallies

    @property
    def size(self) -> int:
        return sum(size for *_, size in self.tallies)

    def lines(self, start: int, count: int) -> list[ShownRow]:
        found: list[tuple[Any, ...]] = []
        skip, from_band = start, dict[int, int]()  # for each number of piles, the first band with rows that are wanted
        passed = 0
        for piles, band, size in self.tallies:
            if passed + size <= start:
                skip -= size
            elif passed < start + count:
                from_band.setdefault(piles, band)
            passed += size
        for piles, band in from_band.items():
            found += sql.values(_LINES, self.key, piles, band, count - len(found), skip)
            skip = 0
        return [ShownRow(rank, UUID(str(key)), *rest) for rank, (key, *rest) in enumerate(found, start + 1)]

    def rank_of(self, result: Result) -> int:
        """The place that a result has, or would take if it were listed."""
        own = band_of(result.ms)
        ahead = sum(size for piles, band, size in self.tallies if (piles, band) < (result.piles, own))
        return (
            ahead + self._count(result, "(ms, moves, result_id) < (%s, %s, %s)", result.ms, result.moves, result.pk) + 1
        )

    def as_fast_in_band(self, result: Result) -> int:
        return self._count(result, "TRUE")

    def _count(self, result: Result, condition: str, *values: object) -> int:
        within = "SELECT COUNT(*) FROM leaderboards_place WHERE board = %s AND piles = %s AND ms BETWEEN %s AND %s"
        found = sql.values(f"{within} AND {condition}", self.key, result.piles, band_of(result.ms), result.ms, *values)
        return int(found[0][0])

    def fastest_times(self, count: int, without: int) -> list[int]:
        """The winners', leaving out one player's."""
        others = self.places().filter(winning_score()).exclude(player=without)
        return list(others.order_by("ms").values_list("ms", flat=True)[:count])


def load_tallies(boards: Sequence[Board]) -> None:
    """Of several boards, in one query."""
    tallies: dict[str, list[tuple[int, int, int]]] = {board.key: [] for board in boards}
    among = ", ".join(["%s"] * len(tallies))
    query = f"SELECT board, piles, band, size FROM leaderboards_tally WHERE size > 0 AND board IN ({among})"
    for key, piles, band, size in sql.values(query, *tallies):
        tallies[key].append((piles, band, size))
    for board in boards:
        vars(board)["tallies"] = sorted(tallies[board.key])


def changes_to(boards: Sequence[Board]) -> int:
    """A number that grows whenever one of these boards changes."""
    tallies = Tally.objects.filter(board__in=[board.key for board in boards])
    return int(tallies.aggregate(all=Sum("changes", default=0))["all"])
