"""One player's figures in one variant. Practice and challenges count for nothing."""

from dataclasses import dataclass
from functools import cache

from django.db.models import Min, QuerySet

from common import rows
from games.engine import VARIANTS
from games.engine.scores import score_ranked_as
from games.models import Game
from leaderboards.models import RANKING, Result

FASTEST_SHOWN = 5
_KINDS = ", ".join(f"'{kind}'" for kind in Game.COUNTING)
_PLAYED = f"SELECT COUNT(*) FROM games_game WHERE player_id = %s AND variant = %s AND moves > 0 AND kind IN ({_KINDS})"


@cache
def _wins(fair: bool = False) -> rows.Statement:
    """A game's page reads them in plain SQL, since building the queries would add over half to its time."""
    condition, values = rows.condition_of(Result.objects.wins().fair() if fair else Result.objects.wins())
    return f"FROM leaderboards_result WHERE {condition} AND player_id = %s AND variant = %s", values


@dataclass(frozen=True)
class Records:
    player_id: int
    variant: str

    def _fair(self) -> QuerySet[Result]:
        return Result.objects.fair().filter(player=self.player_id, variant=self.variant)

    def played(self) -> int:
        return int(rows.values(_PLAYED, self.player_id, self.variant)[0][0])

    def counts(self) -> tuple[int, int]:
        """Games played, and games won."""
        mine, (wins, values) = (self.player_id, self.variant), _wins()
        (found,) = rows.values(f"SELECT ({_PLAYED}), (SELECT COUNT(*) {wins})", *mine, *values, *mine)
        return found[0], found[1]

    def wins(self) -> QuerySet[Result]:
        return Result.objects.wins().filter(player=self.player_id, variant=self.variant).order_by("-ended_at", "-pk")

    def latest(self, start: int, count: int) -> list[Result]:
        return self._some_wins(_wins(), "ORDER BY ended_at DESC, id DESC LIMIT %s OFFSET %s", count, start)

    def fastest(self) -> list[Result]:
        return self._some_wins(_wins(fair=True), f"ORDER BY {', '.join(RANKING)} LIMIT %s", FASTEST_SHOWN)

    def _some_wins(self, wins: rows.Statement, rest: str, *values: object) -> list[Result]:
        """Each with its game's `kind`, since lists tell a race from a new deal."""
        kind = "(SELECT kind FROM games_game WHERE games_game.id = game_id)"
        found = rows.joined([Result], f"{wins[0]} {rest}", *wins[1], self.player_id, self.variant, *values, also=kind)
        for result, kind in found:
            result.kind = kind
        return [result for result, _ in found]

    def fewest_piles(self) -> int | None:
        """The best score, in a game that has one."""
        fewest: int | None = self._fair().aggregate(fewest=Min("piles"))["fewest"]
        return fewest and score_ranked_as(VARIANTS[self.variant], fewest)

    def is_best(self, result: Result) -> bool:
        return self._fair().order_by(*RANKING).first() == result
