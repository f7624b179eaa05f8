"""The games of one player that the home page and a game's page show."""

from datetime import date
from typing import Any

from django.core.cache import cache

from accounts.common import rows
from games.models import Game

MOST_TO_RESUME = 20
COUNTED_AFRESH, TURNOUT_KEPT = 200, 60  # players, and seconds
UNSHARED = [Game.Kind.NEW, Game.Kind.PRACTICE]  # not worth resuming until a move has been made


def grades_on(day: date) -> dict[str, str]:
    """The grade of each deal that has been prepared, by variant. It is empty while it is not known."""
    return dict(rows.values("SELECT variant, grade FROM games_dailydeal WHERE date = %s", day))


def dealt_on(day: date) -> set[str]:
    return set(grades_on(day))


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


def turnout(variant: str, day: date) -> tuple[int, int]:
    """How many made a move in their ranked attempt at a deal, and how many of them won. A large count is kept."""
    key = f"turnout:{variant}:{day}"
    if kept := cache.get(key):
        return kept[0], kept[1]
    ((played, won),) = rows.values(
        "SELECT COUNT(*), COUNT(CASE WHEN status = 'won' THEN 1 END) FROM games_game WHERE kind = 'daily' AND moves > 0"
        " AND daily_id = (SELECT id FROM games_dailydeal WHERE variant = %s AND date = %s)",
        variant,
        day,
    )
    if played > COUNTED_AFRESH:
        cache.set(key, (played, won), TURNOUT_KEPT)
    return played, won


def has_had_a_ranked_deal(player_id: int) -> bool:
    return bool(rows.values("SELECT 1 FROM games_game WHERE player_id = %s AND kind = 'daily' LIMIT 1", player_id))


def waiting_review(player_id: int, day: date) -> Game | None:
    """A ranked attempt of a past day that was given up, and has not been reviewed."""
    found = rows.joined(
        [Game],
        "FROM games_game WHERE player_id = %s AND kind = 'daily' AND status = 'given-up' AND moves > 0"
        " AND (variant, daily_id) IN (SELECT variant, id FROM games_dailydeal WHERE date = %s)"
        " AND NOT EXISTS (SELECT 1 FROM games_review WHERE game_id = games_game.id) ORDER BY moves DESC LIMIT 1",
        player_id,
        day,
    )
    return found[0][0] if found else None
