"""When a past day's deal opens for replays and reviews, and what that means for an attempt that is still in play."""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.deals.calendar import KATHMANDU
from games.models import DailyDeal, Game

LONGEST_WAIT = timedelta(minutes=30)  # after midnight
STILL_PLAYING = timedelta(minutes=5)  # since the last move


def waits_for_players(variant: str, day: date) -> bool:
    """Whether a day that has just ended still has somebody at its deal."""
    now = timezone.now()
    if now > datetime.combine(day + timedelta(days=1), time(), KATHMANDU) + LONGEST_WAIT:
        return False
    attempts = Game.objects.filter(daily__date=day, daily__variant=variant, kind=Game.Kind.DAILY)
    return attempts.filter(status=Game.Status.PLAYING, played_at__gt=now - STILL_PLAYING).exists()


def note_watched(deals: QuerySet[DailyDeal]) -> None:
    deals.filter(watched_at=None).update(watched_at=timezone.now())


def ended_after_watching(game: Game) -> bool:
    return (
        game.kind == Game.Kind.DAILY
        and DailyDeal.objects.filter(pk=game.daily_id or 0, watched_at__lte=game.played_at).exists()
    )
