"""The board of one variant and day."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Q, QuerySet

from .models import RANKING, Result


@dataclass(frozen=True)
class Row:
    rank: int
    result: Result


@dataclass(frozen=True)
class Board:
    variant: str
    day: date

    def _listed(self) -> QuerySet[Result]:
        return Result.objects.filter(variant=self.variant, day=self.day, listed=True)

    @cached_property
    def size(self) -> int:
        return self._listed().count()

    def rows(self, start: int, count: int) -> list[Row]:
        results = self._listed().select_related("player").order_by(*RANKING)[start : start + count]
        return [Row(rank, result) for rank, result in enumerate(results, start + 1)]

    def rank_of(self, result: Result) -> int:
        """The place that a result has, or would take if it were listed."""
        ahead, level = Q(), Q()
        for field in RANKING:
            ahead |= level & Q(**{f"{field}__lt": getattr(result, field)})
            level &= Q(**{field: getattr(result, field)})
        return self._listed().filter(ahead).count() + 1

    def row_of(self, player_id: int | None) -> Row | None:
        """A player's row. A guest has one too, though nobody else sees it."""
        if player_id is None:
            return None
        result = Result.objects.filter(player=player_id, variant=self.variant, day=self.day).first()
        return Row(self.rank_of(result), result) if result and result.fair else None
