"""Copying each kind of database to a file while it is in use, and putting such a file back."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection


class BackupError(Exception):
    pass


class Sqlite:
    title, member = "SQLite", "solitaire.sqlite3"

    def __init__(self) -> None:
        self.path = Path(connection.settings_dict["NAME"])

    def is_empty(self) -> bool:
        return not (self.path.exists() and self.path.stat().st_size and connection.introspection.table_names())

    def dump(self, to: Path) -> None:
        """One snapshot, which holds up no writer and leaves out the space of deleted rows."""
        try:
            with closing(sqlite3.connect(self.path, timeout=20)) as database:
                database.execute("VACUUM INTO ?", [str(to)])
        except sqlite3.Error as error:
            raise BackupError(str(error)) from error

    def load(self, dump: Path) -> None:
        try:
            with closing(sqlite3.connect(dump)) as database:
                if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise BackupError("its database is damaged")
                database.execute("SELECT 1 FROM django_migrations")
        except sqlite3.Error as error:
            raise BackupError(f"its database is damaged: {error}") from error
        connection.close()
        for ending in ("-wal", "-shm"):  # SQLite would apply what a lost database left in these
            self.path.with_name(self.path.name + ending).unlink(missing_ok=True)
        dump.replace(self.path)


class Postgresql:
    title, member = "PostgreSQL", "postgresql.dump"

    def is_empty(self) -> bool:
        return not connection.introspection.table_names()

    def dump(self, to: Path) -> None:
        self._run("pg_dump", "--format=custom", "--compress=0", f"--file={to}")

    def load(self, dump: Path) -> None:
        self._run("pg_restore", "--no-owner", "--no-privileges", "--single-transaction", str(dump))

    def _run(self, program: str, *arguments: str) -> None:
        from psycopg.conninfo import make_conninfo  # slow to import

        options = self._options()
        password = {"PGPASSWORD": options.pop("password")} if "password" in options else {}  # `ps` shows arguments
        command = [program, "--no-password", f"--dbname={make_conninfo(**options)}", *arguments]
        try:
            done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
        except FileNotFoundError:
            raise BackupError(f"{program} is not installed. On Debian it is in postgresql-client") from None
        if done.returncode:
            raise BackupError(" ".join(done.stderr.split()) or f"{program} was stopped")

    def _options(self) -> dict[str, Any]:
        from psycopg import pq

        if not settings.BACKUP_DATABASE and self._is_pooled():
            raise BackupError("DATABASE_URL leads to a pooler. Set SOLITAIRE_BACKUP_DATABASE_URL to PostgreSQL itself")
        config = settings.BACKUP_DATABASE or connection.settings_dict
        options = {name.lower(): config.get(name) for name in ("HOST", "PORT", "USER", "PASSWORD")}
        options |= {"dbname": config["NAME"], **config.get("OPTIONS", {})}
        known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
        return {name: value for name, value in options.items() if value and name in known}

    def _is_pooled(self) -> bool:
        """These programs change their session's settings, which PgBouncer would pass on to players' requests."""
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            return bool(cursor.fetchone()[0] != connection.connection.info.backend_pid)


def site_database() -> Sqlite | Postgresql:
    return Sqlite() if connection.vendor == "sqlite" else Postgresql()
