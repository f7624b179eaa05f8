"""A guest's games join their account."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_joined

from .models import Game
from .signals import game_unranked
from .sitting import sit_at


def make_practice(game: Game) -> None:
    game.kind = Game.Kind.PRACTICE
    game.save(update_fields=["kind"])
    game_unranked.send(Game, game=game)


def _begun(game: Game) -> tuple[bool, datetime]:
    """When its cards were first shown. One never opened comes last, or it would be a second try with a fresh clock."""
    first = game.log.first()
    return (False, first.at) if first else (True, game.created_at)


@receiver(guest_joined)
def hand_over_games(guest: User, account: User, **kwargs: Any) -> None:
    """Of two attempts at one daily deal, the one begun first stays ranked."""
    brought = {game.daily_id: game for game in guest.games.select_for_update() if game.kind == Game.Kind.DAILY}
    for own in account.games.select_for_update().filter(kind=Game.Kind.DAILY, daily__in=list(brought)):
        make_practice(max((own, brought[own.daily_id]), key=_begun))
    guest.games.update(player=account)
    # Help on what is now a practice copy is help on the game that counts.
    helped = account.games.filter(hinted=True).values("deck")
    in_play = account.games.filter(status=Game.Status.PLAYING, kind__in=Game.COUNTING, hinted=False)
    for pk in in_play.filter(deck__in=helped).values_list("pk", flat=True):
        with sit_at(pk) as sitting:
            sitting.mark_hinted()
