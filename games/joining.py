"""A guest's games join their account."""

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


@receiver(guest_joined)
def hand_over_games(guest: User, account: User, **kwargs: Any) -> None:
    """Of two attempts at one daily deal, the one begun first stays ranked."""
    brought = {game.daily_id: game for game in guest.games.select_for_update() if game.kind == Game.Kind.DAILY}
    for own in account.games.select_for_update().filter(kind=Game.Kind.DAILY, daily__in=list(brought)):
        first, later = sorted((own, brought[own.daily_id]), key=lambda game: game.created_at)
        make_practice(later)
        if later.hinted:  # help on what is now a practice copy is help on the game that counts
            with sit_at(pk=first.pk) as ranked:
                ranked.mark_hinted()
    guest.games.update(player=account)
