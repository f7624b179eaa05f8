"""How many played a day's deal, and how many of them won."""

from datetime import date

from django.core.cache import cache
from django.db.models import Count

from games.models import Game
from leaderboards.wins import wins

COUNTED_AFRESH, TURNOUT_KEPT = 200, 60  # players, and seconds


def _key(variant: str, day: date) -> str:
    return f"turnout:{variant}:{day}"


def turnout(variant: str, day: date) -> tuple[int, int]:
    """Those who made a move in their ranked attempt, and the winners. A large count is kept for a minute."""
    if kept := cache.get(_key(variant, day)):
        return kept[0], kept[1]
    attempts = Game.objects.filter(daily__variant=variant, daily__date=day, kind=Game.Kind.DAILY, moves__gt=0)
    played, won = attempts.aggregate(played=Count("pk"), won=Count("pk", filter=wins("result__"))).values()
    if played > COUNTED_AFRESH:
        cache.set(_key(variant, day), (played, won), TURNOUT_KEPT)
    return played, won


def count_again(variant: str, day: date) -> None:
    cache.delete(_key(variant, day))
