"""Django's settings for each kind of database."""

from pathlib import Path
from typing import Any

from solitaire_site.ops.request_kinds import THREADS


def postgresql(from_url: dict[str, Any]) -> dict[str, Any]:
    options = {
        "connect_timeout": 10,  # for jobs and commands. A request waits only as long as the pool does
        # Jobs and commands may wait long for an answer, but not for a machine that has vanished.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 25_000,
        # The pool's waits between attempts keep doubling. Giving up early lets the next request try afresh.
        "pool": {"min_size": 1, "max_size": sum(THREADS.values()), "timeout": 1.5, "reconnect_timeout": 2},
    }
    return from_url | {
        "ENGINE": "solitaire_site.ops.postgresql",
        "CONN_MAX_AGE": 0,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # they outlive a transaction, which PgBouncer cannot follow
        "OPTIONS": options | from_url.get("OPTIONS", {}),
    }


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "solitaire.sqlite3",
        "CONN_MAX_AGE": None,
        # SQLite ignores select_for_update, so every transaction takes the write lock at its start.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
    }
