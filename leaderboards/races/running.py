"""Joining, starting and running a race again. Each takes a race whose row is locked."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import guest_joined
from games.engine import VARIANTS
from games.joining import make_practice
from games.models import Game
from games.sitting import sit_at
from games.starting import start_game, take_from_pool

from .models import Race, Racer

MOST_RACERS = 8
COUNTDOWN = timedelta(seconds=8)  # long enough to hear of it and load the table on a slow connection


def join(race: Race, player: User) -> None:
    if race.racers.filter(player=player).exists():
        return
    if race.starts_at:
        raise ValidationError(_("This race has started without you."))
    if race.racers.count() >= MOST_RACERS:
        raise ValidationError(_("This race is full: it has eight players."))
    Racer.objects.create(race=race, player=player)


def start(race: Race, player_id: int | None) -> None:
    if race.starts_at:
        return
    racers, variant = list(race.racers.select_related("player")), VARIANTS[race.variant]
    if not racers or racers[0].player_id != player_id:
        raise ValidationError(_("Only the host can start the race."))
    if len(racers) < 2:
        raise ValidationError(_("A race needs at least two players."))
    if not (deck := take_from_pool(variant)):
        raise ValidationError(_("No winnable deal is ready just now. Try again in a moment."))
    race.starts_at = timezone.now() + COUNTDOWN
    race.save()
    for racer in racers:
        racer.game = start_game(racer.player, variant, deck, Game.Kind.RACE, proved=True)
        racer.save()
        with sit_at(racer.game.pk) as sitting:
            sitting.start_at(race.starts_at)


def rematch(race: Race, player: User | None) -> Race:
    """The one race that follows this one, with a deal that nobody has seen."""
    finished = race.racers.filter(game__status__in=[Game.Status.WON, Game.Status.GIVEN_UP])
    if player is None or not finished.filter(player=player).exists():
        raise ValidationError(_("A rematch is for those who have finished this race."))
    if race.rematch_id is None:
        race.rematch = Race.objects.create(variant=race.variant)
        race.save()
    following = Race.objects.select_for_update().get(pk=str(race.rematch_id))
    join(following, player)
    return following


@receiver(guest_joined)
def hand_over_races(guest: User, account: User, **kwargs: Any) -> None:
    """Somebody who was in one race twice keeps the account's place. The guest's game becomes practice."""
    for own in account.racings.filter(race__racers__player=guest):
        second = guest.racings.get(race=own.race_id)
        second.delete()
        if second.game and second.game.starts_in_ms():
            second.game.delete()  # as practice it would show the cards before the start
        elif second.game:
            make_practice(second.game)
    guest.racings.update(player=account)
