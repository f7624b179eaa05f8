"""How the workers and their jobs stand, as all processes see it through the cache, and sending them a task."""

import logging
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from celery import current_app
from django.core.cache import cache
from kombu.exceptions import OperationalError
from redis import RedisError

log = logging.getLogger(__name__)
PULSE_SECONDS = 2
SIGNS_KEPT = 7 * 24 * 3600
Part = Literal["worker", "beat"]
_ALIVE = "a-worker-is-alive"
_LONGEST_COMPILING = 600  # seconds, in case its worker dies
_SENT_AGAIN_AFTER = 30  # seconds, in case the message was lost


def note_alive(seconds: float = 4 * PULSE_SECONDS) -> None:
    cache.set(_ALIVE, True, seconds)


def note_sign(part: Part) -> None:
    cache.set(f"last-sign:{part}", time.time(), SIGNS_KEPT)


def seconds_since_sign(part: Part) -> float | None:
    last = cache.get(f"last-sign:{part}")
    return None if last is None else max(0, time.time() - last)


def keep_noting_alive() -> threading.Thread:
    failing = False

    def note() -> None:
        nonlocal failing
        try:
            note_alive()
            note_sign("worker")
        except Exception:  # a full disk, say, which may have room again later
            if not failing:
                log.exception("The worker cannot note that it is alive")
            failing = True
        else:
            failing = False

    def pulse() -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            note()

    note()
    thread = threading.Thread(target=pulse, name="pulse", daemon=True)
    thread.start()
    return thread


def worker_is_alive() -> bool:
    return bool(cache.get(_ALIVE))


def note_compiling(games: Iterable[str]) -> None:
    cache.set_many({f"compiling:{game}": True for game in games}, _LONGEST_COMPILING)


def note_compiled(game: str) -> None:
    cache.delete(f"compiling:{game}")


def is_compiling(game: str) -> bool:
    return bool(cache.get(f"compiling:{game}"))


def note_due(task: str) -> None:
    cache.add(f"due:{task}", time.time(), SIGNS_KEPT)


def note_queued(task: str) -> bool:
    """False if a message for it is waiting already."""
    return cache.add(f"queued:{task}", True, _SENT_AGAIN_AFTER)


def note_begun(task: str) -> None:
    cache.delete(f"queued:{task}")


def note_done(task: str) -> None:
    cache.delete(f"due:{task}")


def seconds_since_due(task: str) -> float:
    """0 once a run has ended well."""
    due = cache.get(f"due:{task}")
    return 0 if due is None else max(0, time.time() - due)


def send(task: str) -> bool:
    """Whether a message for this one of `games.tasks` went. The work itself is in the database."""
    if not worker_is_alive():  # which is also the quick way to learn that Redis is away
        return False
    try:
        current_app.send_task(f"games.tasks.{task}")
    except (OperationalError, RedisError, OSError) as error:
        log.warning("The broker takes no message: %s", error)
        return False
    return True


def wake(task: str) -> None:
    """Run a scheduled job ahead of its time. Any number of pages may ask at once."""
    with suppress(OSError):  # a full disk
        if worker_is_alive() and note_queued(f"games.tasks.{task}"):
            send(task)
