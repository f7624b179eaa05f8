"""Locks on players, and long work done as a series of short transactions.

A transaction takes its locks in this order, so that no two can wait for each other:

1. players, by id (here);
2. games, practice first and then by id (`games.play.locked_game.lock_game`, `games.play.locks.lock_games`);
3. the boards of one variant, with their results, places and tallies (`leaderboards.boards.places.lock_boards`).
"""

import math
import time
from collections.abc import Callable

from django.db import connection, transaction

from accounts.models import User


def lock_players(*ids: int) -> dict[int, User]:
    """Those that still exist, as they now are. Their games can still be played and won meanwhile."""
    return {each.pk: each for each in User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")}


def delete_if_gameless(player: User) -> bool:
    """This stronger lock holds up any win of the player's, so nothing may wait for a game or a board after it."""
    User.objects.select_for_update().filter(pk=player.pk).first()
    if player.games.exists():  # one was started a moment ago
        return False
    player.delete()
    return True


def in_steps(step: Callable[[], bool], seconds: float = math.inf) -> bool:
    """Run `step`, each time in a transaction of its own, until it says that it has finished. False if time ran out."""
    deadline = time.perf_counter() + seconds
    while True:
        began = time.perf_counter()
        with transaction.atomic():
            finished = step()
        if finished or time.perf_counter() >= deadline:
            return finished
        give_way(began)


def give_way(began: float) -> None:
    """After a transaction. SQLite's writers do not queue: each sleeps about as long as it has waited so far."""
    if connection.vendor == "sqlite":
        time.sleep(time.perf_counter() - began)
