"""Gives each player a place by fewest moves on every week's board and on the board of all time."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import migrations


def _band_of(ms: int) -> int:
    dropped = max(0, ms.bit_length() - 5)
    return ms >> dropped << dropped


def place_by_moves(apps: Any, schema_editor: Any) -> None:
    Result, Place, Tally = (apps.get_model("leaderboards", name) for name in ("Result", "Place", "Tally"))
    listed, sizes = Result.objects.filter(listed=True), Counter[tuple[str, int, int]]()
    players = sorted(listed.values_list("player", flat=True).distinct())
    for at in range(0, len(players), 200):
        best = {}
        for result in listed.filter(player__in=players[at : at + 200]).order_by("-piles", "-moves", "-ms", "-id"):
            sunday = result.day - timedelta(days=result.day.isoweekday() % 7)
            for board in f"{result.variant} week {sunday} moves", f"{result.variant} moves":
                best[board, result.player_id] = result
        Place.objects.bulk_create(
            Place(board=board, player_id=player, result=result, piles=result.piles, ms=result.ms, moves=result.moves)
            for (board, player), result in best.items()
        )
        sizes.update((board, result.piles, _band_of(result.ms)) for (board, _), result in best.items())
    Tally.objects.bulk_create(
        Tally(board=board, piles=piles, band=band, size=size, changes=size)
        for (board, piles, band), size in sizes.items()
    )


def remove_places(apps: Any, schema_editor: Any) -> None:
    for name in "Place", "Tally":
        apps.get_model("leaderboards", name).objects.filter(board__endswith=" moves").delete()


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_longer_names")]
    operations = [migrations.RunPython(place_by_moves, remove_places)]
