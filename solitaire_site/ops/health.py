"""Whether games can be played, which takes a database that can be written."""

import math
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection, transaction
from django.utils import timezone

from games.models import Entry, Game

from . import outages
from .disks import MB, free_bytes

WRITE_EVERY = 1.0  # seconds. Anybody may ask, and each write waits for the disk
FULL_DISK_SECONDS = 30.0  # a small write can fit where a move did not


class Health:
    def __init__(self) -> None:
        self._writing = threading.Lock()
        self._tried_at, self._wrote = -math.inf, True

    def trouble(self) -> str | None:
        try:
            Game.objects.exists()
        except Error as error:
            outages.note(error)
            return "The database does not answer."
        if time.monotonic() - outages.latest.full_disk < FULL_DISK_SECONDS or data_room() < MB:
            return "A disk is full."
        if not self._can_write():
            return "The database cannot be written."
        return None

    def _can_write(self) -> bool:
        """One thread at a time finds out, and the others take the last answer."""
        if time.monotonic() - self._tried_at >= WRITE_EVERY and self._writing.acquire(blocking=False):
            try:
                _write()
                self._wrote = True
            except Error:
                self._wrote = False
            finally:
                self._tried_at = time.monotonic()
                self._writing.release()
        return self._wrote


site_health = Health()


def data_room() -> float:
    """Free bytes for the data folder. With PostgreSQL and Redis, no request needs any."""
    return math.inf if settings.DATABASE_URL and settings.REDIS_URL else free_bytes(settings.DATA)


def _write() -> None:
    """Take the table locks that a move takes, and commit a change that leaves nothing behind."""
    with _short_wait_on_sqlite(), transaction.atomic(), connection.cursor() as cursor:
        for model in (Game, Entry):
            cursor.execute(f'DELETE FROM "{model._meta.db_table}" WHERE 1 = 0')
        Session.objects.create(session_key=secrets.token_hex(20), expire_date=timezone.now()).delete()


@contextmanager
def _short_wait_on_sqlite() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {outages.DATABASE_SECONDS * 1000:.0f}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
