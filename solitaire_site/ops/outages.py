"""How long a request waits for a database that is away."""

import math
import threading
import time
from typing import Any

from .disks import disk_is_full
from .logs import database_is_away

DATABASE_SECONDS = 5.0  # for each statement of a request. Commands and jobs have no limit
QUEUE_SECONDS = 1.0
QUEUED_AT = "solitaire.queued_at"  # in the WSGI environment


class _ThisThread(threading.local):
    seconds: float | None = None
    gave_up = False


class _Latest:
    failure = -math.inf
    full_disk = -math.inf


this_thread, latest = _ThisThread(), _Latest()


class DatabaseTimeLimit:
    """Within this, PostgreSQL has a time limit, and is not asked again once it has missed that."""

    def __enter__(self) -> None:
        this_thread.seconds = DATABASE_SECONDS

    def __exit__(self, *error: object) -> None:
        this_thread.seconds, this_thread.gave_up = None, False


def note(error: BaseException) -> None:
    """Remember an error that a request ended with."""
    state = getattr(error.__cause__, "sqlstate", None) or ""
    if database_is_away(error) and not state.startswith("40"):  # a deadlock is over at once
        latest.failure = time.monotonic()
    if disk_is_full(error):
        latest.full_disk = time.monotonic()


def queued_behind_a_failure(environ: dict[str, Any]) -> bool:
    """If each of these had its own turn at waiting, the last would be answered after minutes."""
    queued_at: float = environ.get(QUEUED_AT, math.inf)
    return queued_at < latest.failure and time.monotonic() - queued_at > QUEUE_SECONDS
