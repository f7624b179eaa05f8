"""The board of one variant for a day, a week or all time. Each player stands on it with their best daily deal.

Counting the places ahead of a time would cost more as a board grows. So times fall into narrow bands, each with a
tally: a rank is the sum of the tallies ahead, and a count within one band.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property

from django.db.models import Q, QuerySet

from games.daily import today

from .models import RANKING, Place, Result, Tally, band_of

PLACING = ("piles", "ms", "moves", "result_id")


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


@dataclass(frozen=True)
class Board:
    variant: str
    day: date
    span: Span = Span.DAY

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

    def results_of(self, player_id: int) -> QuerySet[Result]:
        """Best first, with those that may not stand on the board."""
        results = Result.objects.filter(player=player_id, variant=self.variant, day__range=self.days)
        return results.select_related("player").order_by(*RANKING)

    def best_of(self, player_id: int) -> Result | None:
        """The result that stands, or would stand, for a player."""
        return self.results_of(player_id).filter(hinted=False, held=False).first()

    @cached_property
    def tallies(self) -> list[tuple[int, int, int]]:
        """Piles, band and size, best first."""
        return sorted(Tally.objects.filter(board=self.key, size__gt=0).values_list("piles", "band", "size"))

    @property
    def size(self) -> int:
        return sum(size for *_, size in self.tallies)

    def rows(self, start: int, count: int) -> list[Row]:
        ids: list[int] = []
        skip, from_band = start, dict[int, int]()  # for each number of piles, the first band with rows that are wanted
        passed = 0
        for piles, band, size in self.tallies:
            if passed + size <= start:
                skip -= size
            elif passed < start + count:
                from_band.setdefault(piles, band)
            passed += size
        for piles, band in from_band.items():
            places = self.places().filter(piles=piles, ms__gte=band).order_by(*PLACING)
            ids += places.values_list("result_id", flat=True)[skip : skip + count - len(ids)]
            skip = 0
        results = Result.objects.filter(pk__in=ids).select_related("player").order_by(*RANKING)
        return [Row(rank, result) for rank, result in enumerate(results, start + 1)]

    def rank_of(self, result: Result) -> int:
        """The place that a result has, or would take if it were listed."""
        own = band_of(result.ms)
        ahead = sum(size for piles, band, size in self.tallies if (piles, band) < (result.piles, own))
        better = Q(ms__lt=result.ms) | Q(moves__lt=result.moves) | Q(moves=result.moves, result_id__lt=result.pk)
        return ahead + self.places().filter(better, piles=result.piles, ms__range=(own, result.ms)).count() + 1

    def row_of(self, player_id: int | None) -> Row | None:
        """A player's row. A guest has one too, though nobody else sees it."""
        result = None if player_id is None else self.best_of(player_id)
        return Row(self.rank_of(result), result) if result else None
