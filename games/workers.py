"""Whether there is a background worker, and waking it."""

import logging
import threading
import time

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from kombu.exceptions import OperationalError
from redis import RedisError

log = logging.getLogger(__name__)
PULSE_SECONDS = 2
_ALIVE = "a-worker-is-alive"


def note_alive(seconds: float = 4 * PULSE_SECONDS) -> None:
    cache.set(_ALIVE, True, seconds)


def keep_noting_alive() -> None:
    def pulse() -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            note_alive()

    note_alive()
    threading.Thread(target=pulse, daemon=True).start()


def worker_is_alive() -> bool:
    return bool(cache.get(_ALIVE))


def wake(task: str) -> bool:
    """Whether the message went. The work itself is in the database; the jobs of `serve` look there unasked."""
    if not settings.REDIS_URL:
        return True
    if not worker_is_alive():  # which is also the quick way to learn that Redis is away
        return False
    try:
        current_app.send_task(f"games.tasks.{task}", expires=60)
    except (OperationalError, RedisError) as error:
        log.warning("The broker does not answer: %s", error)
        return False
    return True
