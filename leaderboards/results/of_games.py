"""The results of games that `games` has read, which knows nothing of this app's tables."""

from collections.abc import Iterable
from typing import Any

from django.db import connection

from common import rows
from games.models import Game
from leaderboards.models import Result


def load_results(games: Iterable[Game]) -> None:
    """In one query, so that `game.result` needs none."""
    relation: Any = Game._meta.fields_map["result"]
    if ended := {game: Game._meta.pk.get_db_prep_value(game.pk, connection) for game in games if not game.in_play}:
        among = f"FROM leaderboards_result WHERE game_id IN ({', '.join(['%s'] * len(ended))})"
        found = {result.game_id: result for (result,) in rows.joined([Result], among, *ended.values())}
        for game in ended:
            relation.set_cached_value(game, found.get(game.pk))
