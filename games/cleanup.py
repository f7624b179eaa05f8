"""Clearing out what nobody will come back for."""

import math
import time
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import Exists, Max, OuterRef
from django.dispatch import receiver
from django.utils import timezone

from accounts.guests.merge import JOINS, join_all
from accounts.models import User
from accounts.personal_data import erase_player
from accounts.signals import account_changed, account_closed, player_leaving

from .hints.knowledge import Knowledge
from .lanes import slow_lane
from .models import CoachedHint, Game, HintTrail, Leaver, PoolDeal, Search, ShelfDeal, StoredHint
from .play.locks import lock_games, next_few, short_enough

GUESTS_KEPT = timedelta(days=90)
HINTS_KEPT = timedelta(days=30)
SHELF_KEPT = timedelta(days=90)
AT_A_TIME = 200
RUN_SECONDS = 10.0  # other jobs wait behind `erase_leavers`


def clear_out() -> None:
    join_all()
    erase_leavers(math.inf)
    _clear_guests()
    ShelfDeal.objects.filter(shelved_at__lt=timezone.now() - SHELF_KEPT).delete()
    _clear_hints()
    Search.objects.filter(expires_at__lt=timezone.now() - timedelta(hours=1)).delete()
    call_command("clearsessions")


def _clear_guests() -> None:
    since = timezone.now() - GUESTS_KEPT
    played = Game.objects.filter(player=OuterRef("pk"), played_at__gte=since)
    # A phone may be playing its kept deals in silence, and can send them for as long as its session lasts.
    awaited = Game.objects.filter(
        player=OuterRef("pk"),
        kind=Game.Kind.OFFLINE,
        status=Game.Status.PLAYING,
        played_at__gte=timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE),
    )
    abandoned = User.objects.filter(~Exists(played), ~Exists(awaited), username=None, date_joined__lt=since)
    abandoned = abandoned.exclude(preferences__has_key=JOINS)
    while some := list(abandoned.values_list("pk", flat=True)[:AT_A_TIME]):
        for pk in some:
            erase_player(pk, among=abandoned)


@receiver(account_closed)
def note_leaver(account: User, **kwargs: Any) -> None:
    Leaver.objects.get_or_create(player=account)


@shared_task
def erase_leavers(seconds: float = RUN_SECONDS) -> None:
    """Go on with the deletions that their requests did not finish."""
    with slow_lane() as allowed:
        if allowed:
            _erase_for(seconds)


def _erase_for(seconds: float) -> None:
    deadline = time.perf_counter() + seconds
    leavers = [leaver.player for leaver in Leaver.objects.select_related("player").order_by("pk")[:AT_A_TIME]]
    for player in leavers:
        account_changed.send(User, account=player)  # in case its request was cut short before the boards heard
    for player in leavers:
        if not erase_player(player.pk, seconds=deadline - time.perf_counter()):
            return


@receiver(player_leaving)
def delete_some_games(player: User, **kwargs: Any) -> bool:
    """Locked first, so that a win in progress is stored, and its result deleted with it."""
    games = short_enough(lock_games(next_few(player)))
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    return bool(games)


def _clear_hints() -> None:
    """A whole deal's at once: part of a line would lead a player to a position with no next move."""
    waiting = [*PoolDeal.objects.values_list("variant", "deck"), *ShelfDeal.objects.values_list("variant", "deck")]
    pooled = {Knowledge(variant, deck).deal for variant, deck in waiting}
    deals = StoredHint.objects.values("deal").annotate(latest=Max("stored_at"))
    for deal in list(deals.filter(latest__lt=timezone.now() - HINTS_KEPT).values_list("deal", flat=True)):
        if deal not in pooled:
            with transaction.atomic():
                CoachedHint.objects.filter(deal=deal).delete()
                StoredHint.objects.filter(deal=deal).delete()
    HintTrail.objects.filter(shown_at__lt=timezone.now() - HINTS_KEPT).delete()
