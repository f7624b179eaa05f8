"""Winnable decks that any number of players can be dealt, so that one player, or one class, leaves nobody without."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine import Variant
from games.models import Game, ShelfDeal

from .pool import race_reserve, take_from_pool

SHELF_SIZE = 200  # at most, of each variant and grade
_POOLS_TO_A_SHELF = 3  # by default ten deals kept on a phone, ten games, and ten to spare
_REPLACED_AFTER = timedelta(days=80)  # before the nightly job takes them, or a whole shelf would go in one night


def shelf_target() -> int:
    """How many decks of each variant and grade are put on the shelf before anybody asks for one."""
    return min(_POOLS_TO_A_SHELF * int(settings.POOL_SIZE), SHELF_SIZE)


def is_shelf_short(variant: Variant, grade: str) -> bool:
    lasting = ShelfDeal.objects.filter(shelved_at__gt=timezone.now() - _REPLACED_AFTER)
    return lasting.filter(variant=variant.name, grade=grade).count() < shelf_target()


@transaction.atomic(savepoint=False)
def shelve(variant: Variant, grade: str, deck: str) -> None:
    """On a full shelf it takes the place of the oldest."""
    ShelfDeal.objects.create(variant=variant.name, grade=grade, deck=deck)
    shelf = ShelfDeal.objects.filter(variant=variant.name, grade=grade)
    surplus = shelf.exclude(pk__in=shelf.order_by("-pk").values("pk")[:SHELF_SIZE])
    ShelfDeal.objects.filter(pk__in=surplus.select_for_update(skip_locked=True).values("pk")).delete()


def take_from_shelf(player_id: int, variant: Variant, grade: str = "", *, shared_first: bool = False) -> str | None:
    """A deck that nobody has had, or else one that this player has never had; `shared_first` turns that round.

    Lock the player first, and store the game before asking again.
    """
    if shared_first:
        return _shared(player_id, variant, grade) or _fresh(variant, grade)
    return _fresh(variant, grade) or _shared(player_id, variant, grade)


def _fresh(variant: Variant, grade: str) -> str | None:
    if deck := take_from_pool(variant, race_reserve(), grade):
        shelve(variant, grade, deck)
    return deck


def _shared(player_id: int, variant: Variant, grade: str) -> str | None:
    had = Game.objects.filter(player=player_id, variant=variant.name).values("deck")
    shelf = ShelfDeal.objects.filter(variant=variant.name, grade=grade)
    return shelf.exclude(deck__in=had).order_by("?").values_list("deck", flat=True).first()
