"""Winnable decks for new deals. They are shared, so that one player's many games do not leave the next without."""

from games.engine import Variant
from games.models import Game, ShelfDeal

from .pool import race_reserve, take_from_pool


def take_from_shelf(player_id: int, variant: Variant, grade: str = "") -> str | None:
    """A deck that the player has never had. Whoever has had them all brings another from the pool."""
    had = Game.objects.filter(player=player_id, variant=variant.name).values("deck")
    shelf = ShelfDeal.objects.filter(variant=variant.name, grade=grade).exclude(deck__in=had)
    if deck := shelf.order_by("?").values_list("deck", flat=True).first():
        return deck
    if deck := take_from_pool(variant, race_reserve(), grade):
        ShelfDeal.objects.create(variant=variant.name, grade=grade, deck=deck)
    return deck
