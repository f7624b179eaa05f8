"""The job that replaces each finished game's entries with one packed log."""

import time
from uuid import UUID

from celery import shared_task
from django.db import transaction

from common.steps import give_way
from games.models import TO_PACK, Entry, Game, PackedLog

from .history import unpacked_lines
from .locks import short_enough
from .log_format import pack

AT_A_TIME = 25
RUN_SECONDS = 10.0  # other jobs may be waiting for its process


@shared_task
def pack_logs(seconds: float = RUN_SECONDS) -> int:
    """Returns how many games it packed. It can be stopped anywhere, and several can run at once."""
    deadline, packed = time.perf_counter() + seconds, 0
    left = waiting = Game.objects.filter(TO_PACK).order_by("pk").only("entries", "packed")
    while games := short_enough(left[:AT_A_TIME]):
        # A finished game's log never changes, so it needs no lock yet.
        logs = {game.pk: pack(unpacked_lines(game)) for game in games}
        began = time.perf_counter()
        packed += _store(logs)
        if time.perf_counter() >= deadline:
            break
        give_way(began)
        left = waiting.filter(pk__gt=games[-1].pk)
    return packed


@transaction.atomic
def _store(logs: dict[UUID, bytes]) -> int:
    """A game that somebody else has locked is left for the next run, so this waits for nobody."""
    free = Game.objects.filter(TO_PACK, pk__in=logs).select_for_update(no_key=True, skip_locked=True)
    ids = list(free.values_list("pk", flat=True))
    # A game may have its packed log already, if a program has saved an older copy of its row.
    PackedLog.objects.bulk_create([PackedLog(game_id=pk, data=logs[pk]) for pk in ids], ignore_conflicts=True)
    Entry.objects.filter(game__in=ids).delete()
    return Game.objects.filter(pk__in=ids).update(packed=True)
