"""Clearing out what nobody will come back for."""

from datetime import timedelta
from typing import Any

from django.core.management import call_command
from django.db.models import Exists, Max, OuterRef
from django.dispatch import receiver
from django.utils import timezone

from accounts.joining import JOINS, join_all
from accounts.leaving import delete_player
from accounts.models import User
from accounts.signals import player_leaving

from .help.knowledge import Knowledge
from .locks import lock_games, next_few
from .models import Game, PoolDeal, Search, StoredHint

GUESTS_KEPT = timedelta(days=90)
HINTS_KEPT = timedelta(days=30)
AT_A_TIME = 200


def clear_out() -> None:
    join_all()
    _clear_guests()
    _clear_hints()
    Search.objects.filter(expires_at__lt=timezone.now() - timedelta(hours=1)).delete()
    call_command("clearsessions")


def _clear_guests() -> None:
    since = timezone.now() - GUESTS_KEPT
    played = Game.objects.filter(player=OuterRef("pk"), played_at__gte=since)
    abandoned = User.objects.filter(~Exists(played), username=None, date_joined__lt=since)
    abandoned = abandoned.exclude(preferences__has_key=JOINS)
    while some := list(abandoned.values_list("pk", flat=True)[:AT_A_TIME]):
        for pk in some:
            delete_player(pk, among=abandoned)


@receiver(player_leaving)
def delete_some_games(player: User, **kwargs: Any) -> bool:
    """Locked first, so that a win in progress is stored, and its result deleted with it."""
    games = lock_games(next_few(player))
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    return bool(games)


def _clear_hints() -> None:
    """A whole deal's at once: part of a line would lead a player to a position with no next move."""
    pooled = {Knowledge(variant, deck).deal for variant, deck in PoolDeal.objects.values_list("variant", "deck")}
    deals = StoredHint.objects.values("deal").annotate(latest=Max("stored_at"))
    for deal in list(deals.filter(latest__lt=timezone.now() - HINTS_KEPT).values_list("deal", flat=True)):
        if deal not in pooled:
            StoredHint.objects.filter(deal=deal).delete()
