"""When a day's deal or a race's cards may be studied, and what that means for an attempt that is still in play."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from common.calendar import KATHMANDU
from games.models import DailyDeal, Game

LONGEST_WAIT = timedelta(minutes=30)  # after midnight
STILL_PLAYING = timedelta(minutes=5)  # since the last move
RACE_CLOSES_AFTER = timedelta(minutes=10)  # in which nobody has moved


def waits_for_players(variant: str, day: date) -> bool:
    """Whether a day that has just ended still has somebody at its deal."""
    now = timezone.now()
    if now > datetime.combine(day + timedelta(days=1), time(), KATHMANDU) + LONGEST_WAIT:
        return False
    attempts = Game.objects.filter(daily__date=day, daily__variant=variant, kind=Game.Kind.DAILY)
    return attempts.filter(status=Game.Status.PLAYING, played_at__gt=now - STILL_PLAYING).exists()


def is_being_raced(game: Game) -> bool:
    """Whether its race is still open, and somebody in it still playing."""
    if game.kind != Game.Kind.RACE:
        return False
    racing = Game.objects.filter(racer__race__racers__game=game, racer__race__closed_at=None)
    return any(each.in_play for each in racing) and not has_gone_quiet([each.played_at for each in racing])


def has_gone_quiet(played: Sequence[datetime]) -> bool:
    return timezone.now() >= max(played) + RACE_CLOSES_AFTER


def note_watched(deals: QuerySet[DailyDeal]) -> None:
    deals.filter(watched_at=None).update(watched_at=timezone.now())


def ended_after_watching(game: Game) -> bool:
    return (
        game.kind == Game.Kind.DAILY
        and DailyDeal.objects.filter(pk=game.daily_id or 0, watched_at__lte=game.played_at).exists()
    )
