"""Putting results on boards and taking them off, with the tallies kept in step."""

from typing import Any

from django.db.models import F
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from .boards import Board, Span
from .models import Place, Result, Tally, band_of


def place(result: Result) -> None:
    """Bring its player's places up to date on the boards that a result belongs on."""
    if result.day is not None:
        for span in Span:
            _place_on(Board(result.variant, result.day, span), result.player_id)


def _place_on(board: Board, player_id: int) -> None:
    held = board.places().select_for_update().filter(player=player_id).first()
    best = board.best_of(player_id)
    best = best if best and best.player.is_active and not best.player.is_guest else None
    if held and held.result_id != (best and best.pk):
        held.delete()
        held = None
    if best and not held:
        figures = {"piles": best.piles, "ms": best.ms, "moves": best.moves}
        Place.objects.create(board=board.key, player_id=best.player_id, result=best, **figures)


# Signals, because places also go when their account does.
@receiver(post_save, sender=Place)
def _count_in(instance: Place, **kwargs: Any) -> None:
    band = {"board": instance.board, "piles": instance.piles, "band": band_of(instance.ms)}
    Tally.objects.bulk_create([Tally(**band)], ignore_conflicts=True)
    Tally.objects.filter(**band).update(size=F("size") + 1, changes=F("changes") + 1)


@receiver(pre_delete, sender=Place)
def _count_out(instance: Place, **kwargs: Any) -> None:
    if Place.objects.select_for_update().filter(pk=instance.pk).exists():  # not just deleted by another request
        band = {"board": instance.board, "piles": instance.piles, "band": band_of(instance.ms)}
        Tally.objects.filter(**band).update(size=F("size") - 1, changes=F("changes") + 1)
