"""A player's games with the same cards. A hint on one is a hint on every other, unless that is practice."""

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


def had_from_shelf(player_id: int, variant: str, decks: Collection[str]) -> set[str]:
    """Those of these decks that the player was dealt. A kept deal counts unplayed, as its phone has every card."""
    shelved = Q(kind=Game.Kind.NEW, proved=True) | Q(kind=Game.Kind.OFFLINE)
    games = Game.objects.filter(shelved, player=player_id, variant=variant, deck__in=decks)
    return set(games.values_list("deck", flat=True))
