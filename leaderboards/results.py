"""Results are written here, as games end and change hands."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_joined
from games.models import Game
from games.signals import game_ended, game_unranked

from .models import Result


def store(result: Result) -> None:
    """Save a result, and put it on its board or take it off."""
    result.listed = result.day is not None and result.fair and not result.player.is_guest
    result.save()


@receiver(game_ended)
def record_result(game: Game, **kwargs: Any) -> None:
    piles = 1 if game.won else game.pile_count
    if game.kind == Game.Kind.PRACTICE or piles is None:
        return
    result = Result(
        game=game,
        player_id=game.player_id,
        variant=game.variant,
        day=game.daily.date if game.daily else None,
        ended_at=game.played_at,
        piles=piles,
        ms=game.banked_ms,
        moves=game.moves,
        hinted=game.hinted,
        held=game.too_fast,
    )
    store(result)


@receiver(game_unranked)
def drop_result(game: Game, **kwargs: Any) -> None:
    Result.objects.filter(game=game).delete()


@receiver(guest_joined)
def hand_over_results(guest: User, account: User, **kwargs: Any) -> None:
    for result in guest.results.all():
        result.player = account
        store(result)
