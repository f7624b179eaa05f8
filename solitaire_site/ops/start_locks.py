"""Locks that let `serve`s start together. Each goes with its process, however that ends.

Django does not lock while it migrates, and every `serve` migrates unless it is told not to.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

import psycopg
from django.db import connection

MIGRATING = crc32(b"migrating")


@contextmanager
def file_lock(path: Path, wait: bool = True) -> Iterator[None]:
    """On a file, which it makes, or on a folder. Raises `BlockingIOError` if it is taken and we may not wait."""
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)


@contextmanager
def migration_lock() -> Iterator[None]:
    """For machines that share PostgreSQL. It lasts for a transaction, since PgBouncer keeps no session."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params())
    try:
        # A statement that waited would hold a snapshot, and `CREATE INDEX CONCURRENTLY` would wait for that.
        while holder.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATING]).fetchone() != (True,):
            holder.rollback()
            time.sleep(0.2)
        yield
    finally:
        holder.close()
