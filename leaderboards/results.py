"""Results are written here, as games end and change hands."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_changed, export_wanted, guest_joined
from games.models import Game
from games.signals import game_ended, game_unranked

from .models import Result
from .placing import place


@transaction.atomic(savepoint=False)
def store(result: Result) -> None:
    """Save a result, and put it on its boards or take it off."""
    player = result.player
    result.listed = result.day is not None and result.fair and player.is_active and not player.is_guest
    result.save()
    place(result)


def result_of(game: Game) -> Result | None:
    """What a game has earned, not yet saved."""
    piles = 1 if game.won else game.pile_count
    if game.in_play or game.kind not in Game.COUNTING or piles is None:
        return None
    return Result(
        game_id=game.pk,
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


def rule_on(result: Result, ruling: Result.Ruling) -> None:
    result.ruling, result.held = ruling, ruling == Result.Ruling.VOID
    store(result)


@receiver(game_ended)
def record_result(game: Game, **kwargs: Any) -> None:
    if result := result_of(game):
        store(result)


@receiver(game_unranked)
def drop_result(game: Game, **kwargs: Any) -> None:
    for result in Result.objects.filter(game=game):
        result.delete()
        place(result)


@receiver(guest_joined)
def hand_over_results(guest: User, account: User, **kwargs: Any) -> None:
    for result in guest.results.all():
        result.player = account
        store(result)


@receiver(account_changed)
def list_again(account: User, **kwargs: Any) -> None:
    for result in account.results.exclude(day=None):
        store(result)


@receiver(export_wanted)
def export_results(player: User, **kwargs: Any) -> dict[str, Any]:
    fields = ["game", "variant", "day", "ended_at", "piles", "ms", "moves", "hinted", "held"]
    return {
        "results": list(player.results.order_by("ended_at").values(*fields)),
        "circles": list(player.memberships.values_list("circle__name", flat=True)),
    }
