"""A hint on one copy of a deck is a hint on every game of the player's with those cards, unless it is practice."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from games.models import Game

from .locked_game import lock_game

HELPED = Q(hinted=True) | Q(review__isnull=False)


def originals(player_id: int, decks: Collection[str]) -> QuerySet[Game]:
    """The games in play that a hint on one of these decks would mark."""
    same = Game.objects.filter(player=player_id, deck__in=decks, status=Game.Status.PLAYING, hinted=False)
    return same.exclude(kind=Game.Kind.PRACTICE)


def mark_originals(player_id: int, decks: Collection[str]) -> int:
    """Returns how many were marked."""
    found = list(originals(player_id, decks).values_list("pk", flat=True))
    for pk in found:
        with lock_game(pk) as locked:
            locked.mark_hinted()
    return len(found)


def was_helped_with(player_id: int, deck: str) -> bool:
    return Game.objects.filter(HELPED, player=player_id, deck=deck).exists()
