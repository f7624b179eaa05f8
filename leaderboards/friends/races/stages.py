"""Making, joining, starting and running a race again. A race that is passed in has its row locked."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import User
from accounts.players import lock_player
from games.deals.pool import deals_to_leave, take_from_pool
from games.engine import VARIANTS
from games.models import Game
from games.play.locked_game import lock_game
from games.play.new_games import start_game

from .models import Race, Racer
from .standings import is_over
from .timeouts import host_of, note_presence

MOST_RACERS = 8
JUST_NOW = timedelta(minutes=1)
COUNTDOWN = timedelta(seconds=8)  # long enough to hear of it and load the table on a slow connection


@transaction.atomic
def make(variant: str, player: User, grade: str = "") -> Race:
    """A new race, unless the player has just made one of this variant and is still alone in it."""
    lock_player(player)
    lobbies = Race.objects.filter(racers__player=player, variant=variant, grade=grade, starts_at=None)
    for race in lobbies.filter(created_at__gt=timezone.now() - JUST_NOW):
        if race.racers.count() == 1 and not Race.objects.filter(rematch=race).exists():
            return race
    join(race := Race.objects.create(variant=variant, grade=grade), player)
    return race


def join(race: Race, player: User) -> None:
    if race.racers.filter(player=player).exists():
        return
    if race.starts_at:
        raise ValidationError(_("This race has started without you."))
    if race.racers.count() >= MOST_RACERS:
        raise ValidationError(_("This race is full: it has eight players."))
    Racer.objects.create(race=race, player=player)


def _is_host(racers: list[Racer], player_id: int | None) -> bool:
    note_presence(racers, player_id)
    host = host_of(racers)
    return host is not None and host.player_id == player_id


def remove(race: Race, player_id: int | None, racer: int) -> None:
    if not race.racers.filter(pk=racer).exists():
        return
    if race.starts_at:
        raise ValidationError(_("Nobody can be removed once the race has started."))
    if not _is_host(list(race.racers.all()), player_id):
        raise ValidationError(_("Only the host can remove a player."))
    race.racers.filter(pk=racer).delete()


def start(race: Race, player_id: int | None) -> None:
    if race.starts_at:
        return
    lock_players(*race.racers.values_list("player", flat=True))  # a guest among them may be signing in
    racers, variant = list(race.racers.select_related("player")), VARIANTS[race.variant]
    if not _is_host(racers, player_id):
        raise ValidationError(_("Only the host can start the race."))
    if len(racers) < 2:
        raise ValidationError(_("A race needs at least two players."))
    leave = deals_to_leave([racer.player_id for racer in racers], variant, Game.Kind.RACE)
    if not (deck := take_from_pool(variant, leave, race.grade)):
        raise ValidationError(_("No winnable deal is ready just now. Try again in a moment."))
    race.starts_at = timezone.now() + COUNTDOWN
    race.save()
    for racer in racers:
        racer.game = start_game(racer.player, variant, deck, Game.Kind.RACE, proved=True, grade=race.grade)
        racer.save()
        with lock_game(racer.game.pk) as locked:
            locked.clock.start_at(race.starts_at)


def rematch(race: Race, player: User | None) -> Race:
    """The group's newest race, made if the last is done with. A racer of this one joins it if there is still room."""
    racer = race.racers.filter(player=player).select_related("game").first() if player else None
    if not ((racer and racer.game and not racer.game.in_play) or is_over(race)):
        raise ValidationError(_("A rematch is for those who have finished this race."))
    newest = race
    while newest.rematch_id:
        newest = Race.objects.select_for_update().get(pk=newest.rematch_id)
    if newest is race or is_over(newest):
        newest.rematch = following = Race.objects.create(variant=race.variant, grade=race.grade)
        newest.save(update_fields=["rematch"])
        newest = following
    if player and racer and not newest.starts_at and newest.racers.count() < MOST_RACERS:
        join(newest, player)
    return newest
