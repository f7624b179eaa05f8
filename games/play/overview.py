"""The games of one player that the home page and a game's page show.

They are read in plain SQL, since building these queries would add two thirds to the home page's time.
"""

from datetime import date

from common import rows
from games.models import Game

MOST_TO_RESUME = 20
UNSHARED = [Game.Kind.NEW, Game.Kind.PRACTICE, Game.Kind.OFFLINE]  # not worth resuming until a move has been made


def grades_on(day: date) -> dict[str, str]:
    """The grade of each deal that has been prepared, by variant. It is empty while it is not known."""
    return dict(rows.values("SELECT variant, grade FROM games_dailydeal WHERE date = %s", day))


def dealt_on(day: date) -> set[str]:
    return set(grades_on(day))


def games_of_day(player_id: int, day: date) -> list[Game]:
    """A player's games of that day's deals, oldest first."""
    found = rows.joined(
        [Game],
        "FROM games_game WHERE player_id = %s"
        " AND (variant, daily_id) IN (SELECT variant, id FROM games_dailydeal WHERE date = %s) ORDER BY created_at",
        player_id,
        day,
    )
    return [game for (game,) in found]


def to_resume(player_id: int, variant: str | None = None) -> list[Game]:
    """The latest first."""
    found = rows.joined(
        [Game],
        "FROM games_game WHERE player_id = %s AND status = 'playing' AND variant = COALESCE(%s, variant)"
        " AND (seq > 0 OR daily_id IS NOT NULL OR kind NOT IN (%s, %s, %s)) ORDER BY played_at DESC LIMIT %s",
        player_id,
        variant,
        *map(str, UNSHARED),
        MOST_TO_RESUME,
    )
    return [game for (game,) in found]


def has_finished_a_game(player_id: int) -> bool:
    return bool(rows.values("SELECT 1 FROM games_game WHERE player_id = %s AND status != 'playing' LIMIT 1", player_id))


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
