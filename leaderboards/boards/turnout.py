"""How many played a day's deal, and how many of them won."""

from datetime import date
from functools import cache as once

from django.core.cache import cache

from common import rows
from leaderboards.models import Result

COUNTED_AFRESH, TURNOUT_KEPT = 200, 60  # players, and seconds


@once
def _query() -> rows.Statement:
    wins, values = rows.condition_of(Result.objects.wins())
    return (
        "SELECT COUNT(*), COUNT(leaderboards_result.id) FROM games_game"
        f" LEFT JOIN leaderboards_result ON game_id = games_game.id AND {wins}"
        " WHERE kind = 'daily' AND games_game.moves > 0"
        " AND daily_id = (SELECT id FROM games_dailydeal WHERE variant = %s AND date = %s)"
    ), values


def _key(variant: str, day: date) -> str:
    return f"turnout:{variant}:{day}"


def turnout(variant: str, day: date) -> tuple[int, int]:
    """Those who made a move in their ranked attempt, and the winners. A large count is kept for a minute."""
    if kept := cache.get(_key(variant, day)):
        return kept[0], kept[1]
    query, values = _query()
    ((played, won),) = rows.values(query, *values, variant, day)
    if played > COUNTED_AFRESH:
        cache.set(_key(variant, day), (played, won), TURNOUT_KEPT)
    return played, won


def count_again(variant: str, day: date) -> None:
    cache.delete(_key(variant, day))
