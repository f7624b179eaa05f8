"""Winnable decks for new deals. They are shared when they run short, so that one player leaves nobody without."""

from games.engine import Variant
from games.models import Game, ShelfDeal

from .pool import race_reserve, take_from_pool

SHELF_SIZE = 200  # of each variant and grade


def take_from_shelf(player_id: int, variant: Variant, grade: str = "", *, shared_first: bool = False) -> str | None:
    """A deck that nobody has had, or else one that this player has never had; `shared_first` turns that round.

    Lock the player first, and store the game before asking again.
    """
    if shared_first:
        return _shared(player_id, variant, grade) or _fresh(variant, grade)
    return _fresh(variant, grade) or _shared(player_id, variant, grade)


def _fresh(variant: Variant, grade: str) -> str | None:
    if deck := take_from_pool(variant, race_reserve(), grade):
        ShelfDeal.objects.create(variant=variant.name, grade=grade, deck=deck)
        shelf = ShelfDeal.objects.filter(variant=variant.name, grade=grade)
        surplus = shelf.exclude(pk__in=shelf.order_by("-pk").values("pk")[:SHELF_SIZE])
        ShelfDeal.objects.filter(pk__in=surplus.select_for_update(skip_locked=True).values("pk")).delete()
    return deck


def _shared(player_id: int, variant: Variant, grade: str) -> str | None:
    had = Game.objects.filter(player=player_id, variant=variant.name).values("deck")
    shelf = ShelfDeal.objects.filter(variant=variant.name, grade=grade)
    return shelf.exclude(deck__in=had).order_by("?").values_list("deck", flat=True).first()
