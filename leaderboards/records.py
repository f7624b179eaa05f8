"""One player's figures in one variant. Practice and challenges count for nothing."""

from dataclasses import dataclass

from django.db.models import F, Min, QuerySet

from games.models import Game

from .models import RANKING, Result

FASTEST_SHOWN = 5


@dataclass(frozen=True)
class Records:
    player_id: int
    variant: str

    def _results(self) -> QuerySet[Result]:
        return Result.objects.filter(player=self.player_id, variant=self.variant)

    def _fair(self) -> QuerySet[Result]:
        return self._results().filter(hinted=False, held=False)

    def played(self) -> int:
        games = Game.objects.filter(player=self.player_id, variant=self.variant, moves__gt=0)
        return games.filter(kind__in=Game.COUNTING).count()

    def wins(self) -> QuerySet[Result]:
        return Result.objects.wins().filter(player=self.player_id, variant=self.variant).order_by("-ended_at", "-pk")

    def wins_with_kinds(self) -> QuerySet[Result]:
        """For lists, which tell a race from a new deal."""
        return self.wins().annotate(kind=F("game__kind"))

    def fastest(self) -> list[Result]:
        return list(self.wins_with_kinds().filter(hinted=False, held=False).order_by(*RANKING)[:FASTEST_SHOWN])

    def fewest_piles(self) -> int | None:
        fewest: int | None = self._fair().aggregate(fewest=Min("piles"))["fewest"]
        return fewest

    def is_best(self, result: Result) -> bool:
        return self._fair().order_by(*RANKING).first() == result
