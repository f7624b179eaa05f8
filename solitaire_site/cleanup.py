"""Clearing out what nobody will come back for."""

from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from accounts.models import User
from games.hints.hint_store import HintStore
from games.models import CoachedHint, Game, HintTrail, PoolDeal, Search, ShelfDeal, StoredHint

from .players.deleting import erase_closed, erase_player
from .players.joining import JOINS, join_all

GUESTS_KEPT = timedelta(days=90)
HINTS_KEPT = timedelta(days=30)
SHELF_KEPT = timedelta(days=90)
AT_A_TIME = 200


def clear_out() -> None:
    join_all()
    erase_closed()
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


def _clear_hints() -> None:
    """A whole deal's at once: part of a line would lead a player to a position with no next move."""
    waiting = [*PoolDeal.objects.values_list("variant", "deck"), *ShelfDeal.objects.values_list("variant", "deck")]
    pooled = {HintStore(variant, deck).deal for variant, deck in waiting}
    deals = StoredHint.objects.values("deal").annotate(latest=Max("stored_at"))
    for deal in list(deals.filter(latest__lt=timezone.now() - HINTS_KEPT).values_list("deal", flat=True)):
        if deal not in pooled:
            with transaction.atomic():
                CoachedHint.objects.filter(deal=deal).delete()
                StoredHint.objects.filter(deal=deal).delete()
    HintTrail.objects.filter(shown_at__lt=timezone.now() - HINTS_KEPT).delete()
