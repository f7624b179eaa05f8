"""Winnable decks for new deals. They are shared when they run short, so that one player leaves nobody without."""

from games.engine import Variant
from games.models import Game, ShelfDeal

from .pool import race_reserve, take_from_pool

SHELF_SIZE = 200  # of each variant and grade


def take_from_shelf(player_id: int, variant: Variant, grade: str = "") -> str | None:
    """A deck that nobody has had, while the pool can spare one, or else one that this player has never had."""
    shelf = ShelfDeal.objects.filter(variant=variant.name, grade=grade)
    if deck := take_from_pool(variant, race_reserve(), grade):
        ShelfDeal.objects.create(variant=variant.name, grade=grade, deck=deck)
        surplus = shelf.exclude(pk__in=shelf.order_by("-pk").values("pk")[:SHELF_SIZE])
        ShelfDeal.objects.filter(pk__in=surplus.select_for_update(skip_locked=True).values("pk")).delete()
        return deck
    had = Game.objects.filter(player=player_id, variant=variant.name).values("deck")
    return shelf.exclude(deck__in=had).order_by("?").values_list("deck", flat=True).first()
