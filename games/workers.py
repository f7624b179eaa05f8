"""Whether there is a background worker, and waking it."""

import logging
import threading
import time

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)
PULSE_SECONDS = 2
_ALIVE = "a-worker-is-alive"


def note_alive(seconds: float = 4 * PULSE_SECONDS) -> None:
    cache.set(_ALIVE, True, seconds)


def keep_noting_alive() -> None:
    def pulse() -> None:
        while True:
            note_alive()
            time.sleep(PULSE_SECONDS)

    threading.Thread(target=pulse, daemon=True).start()


def worker_is_alive() -> bool:
    return bool(cache.get(_ALIVE))


def wake(task: str) -> bool:
    """Whether the message went. The work itself is in the database; the jobs of `serve` look there unasked."""
    if settings.REDIS_URL:
        try:
            current_app.send_task(f"games.tasks.{task}", expires=60)
        except OperationalError as error:
            log.warning("The broker does not answer: %s", error)
            return False
    return True
