"""The games of one player that the home page and a game's page show."""

from datetime import date
from typing import Any

from accounts.common import rows
from games.models import Game

MOST_TO_RESUME = 20
UNSHARED = [Game.Kind.NEW, Game.Kind.PRACTICE]  # not worth resuming until a move has been made


def dealt_on(day: date) -> set[str]:
    """The variants whose deal has been prepared."""
    return {variant for (variant,) in rows.values("SELECT variant FROM games_dailydeal WHERE date = %s", day)}


def games_of_day(player_id: int, day: date) -> list[Game]:
    """A player's games of that day's deals, oldest first, each with its `result` loaded."""
    relation: Any = Game._meta.fields_map["result"]  # this app cannot import its model
    found = rows.joined(
        [Game, relation.related_model],
        "FROM games_game LEFT JOIN leaderboards_result ON game_id = games_game.id WHERE games_game.player_id = %s"
        " AND (games_game.variant, daily_id) IN (SELECT variant, id FROM games_dailydeal WHERE date = %s)"
        " ORDER BY created_at",
        player_id,
        day,
    )
    for game, result in found:
        relation.set_cached_value(game, result)
    return [game for game, _ in found]


def to_resume(player_id: int, variant: str | None = None) -> list[Game]:
    """The latest first."""
    found = rows.joined(
        [Game],
        "FROM games_game WHERE player_id = %s AND status = 'playing' AND variant = COALESCE(%s, variant)"
        " AND (seq > 0 OR daily_id IS NOT NULL OR kind NOT IN (%s, %s)) ORDER BY played_at DESC LIMIT %s",
        player_id,
        variant,
        *map(str, UNSHARED),
        MOST_TO_RESUME,
    )
    return [game for (game,) in found]


def has_finished_a_game(player_id: int) -> bool:
    return bool(rows.values("SELECT 1 FROM games_game WHERE player_id = %s AND status != 'playing' LIMIT 1", player_id))
