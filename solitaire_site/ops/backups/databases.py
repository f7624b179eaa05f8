"""Copying each kind of database to a file while it is in use, and putting such a file back."""

import os
import re
import shutil
import sqlite3
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.db import connection

from solitaire_site.models import Upkeep

LEFT_OUT = Upkeep._meta.db_table  # its rows, so that the site can tell a restored database


class BackupError(Exception):
    pass


class Sqlite:
    title, member = "SQLite", "solitaire.sqlite3"

    def __init__(self) -> None:
        self.path = Path(connection.settings_dict["NAME"])

    def is_empty(self) -> bool:
        return not (self.path.exists() and self.path.stat().st_size and connection.introspection.table_names())

    def size(self) -> int:
        return _number(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )

    def dump(self, to: Path) -> None:
        """One snapshot, which holds up no writer and leaves out the space of deleted rows."""
        try:
            with closing(sqlite3.connect(self.path, timeout=20)) as database:
                database.execute("VACUUM INTO ?", [str(to)])
            with closing(sqlite3.connect(to)) as copy, copy:
                if copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [LEFT_OUT]).fetchone():
                    copy.execute(f"DELETE FROM {LEFT_OUT}")
        except sqlite3.Error as error:
            raise BackupError(str(error)) from error

    def load(self, dump: IO[bytes], before_commit: Callable[[], None]) -> None:
        with (
            NamedTemporaryFile(dir=settings.DATA, delete=False) as draft,
            closing(sqlite3.connect(f"{Path(draft.name).as_uri()}?mode=ro", uri=True)) as source,
        ):
            Path(draft.name).unlink()  # SQLite has it open, and with no name it goes with this process
            shutil.copyfileobj(dump, draft)
            draft.flush()
            self._check(source)
            before_commit()
            connection.close()
            for ending in ("-wal", "-shm", "-journal", ""):  # SQLite would apply what a lost database left in these
                self.path.with_name(self.path.name + ending).unlink(missing_ok=True)
            self.path.touch(mode=0o600)
            try:
                with closing(sqlite3.connect(self.path)) as database:
                    source.backup(database)  # in one transaction
            except sqlite3.Error as error:
                raise BackupError(str(error)) from error

    def _check(self, database: sqlite3.Connection) -> None:
        try:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise BackupError("its database is damaged")
            database.execute("SELECT 1 FROM django_migrations")
        except sqlite3.Error as error:
            raise BackupError(f"its database is damaged: {error}") from error


class Postgresql:
    title, member = "PostgreSQL", "postgresql.dump"

    def is_empty(self) -> bool:
        return not connection.introspection.table_names()

    def size(self) -> int:
        return _number("SELECT pg_database_size(current_database())")

    def dump(self, to: Path) -> None:
        options = ["--format=custom", "--compress=0", f"--exclude-table-data={LEFT_OUT}", f"--file={to}"]
        with self._connected("pg_dump", *options):
            pass

    def load(self, dump: IO[bytes], before_commit: Callable[[], None]) -> None:
        """As a script, which can be fitted to the server. Unless psql is sent the COMMIT, nothing is stored."""
        with TemporaryFile(dir=settings.DATA) as archive:  # it has no name, so it goes with this process
            shutil.copyfileobj(dump, archive)
            archive.seek(0)
            strictly = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", f"--output={os.devnull}"]
            with self._connected("psql", *strictly, stdin=subprocess.PIPE) as psql:
                psql.stdin.write(b"BEGIN;\n")
                as_script = ["pg_restore", "--no-owner", "--no-privileges", "--file=-"]
                with _running(as_script, stdin=archive, stdout=subprocess.PIPE) as script:
                    psql.stdin.writelines(_for_this_server(script.stdout))
                before_commit()
                psql.stdin.write(b"COMMIT;\n")

    def _connected(self, program: str, *arguments: str, **streams: Any) -> AbstractContextManager[Any]:
        from psycopg.conninfo import make_conninfo  # slow to import

        options = self._options()
        password = {"PGPASSWORD": options.pop("password")} if "password" in options else {}  # `ps` shows arguments
        command = [program, "--no-password", f"--dbname={make_conninfo(**options)}", *arguments]
        return _running(command, env=os.environ | password, **streams)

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


def _number(query: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return int(cursor.fetchone()[0])


@contextmanager
def _running(command: list[str], **options: Any) -> Iterator[Any]:
    """Waits for the program at the end, and raises what it said if it failed."""
    if not shutil.which(program := command[0]):
        raise BackupError(f"{program} is not installed. On Debian it is in postgresql-client")
    with TemporaryFile() as complaints:
        ended_early = [BrokenPipeError] if options.get("stdin") == subprocess.PIPE else []
        with suppress(*ended_early), subprocess.Popen(command, stderr=complaints, **options) as process:
            yield process
        if process.returncode:
            complaints.seek(0)
            said = " ".join(complaints.read().decode(errors="replace").split())
            if "unsupported version" in said:
                said += ". Install a PostgreSQL client as new as the pg_dump that made the backup"
            raise BackupError(said or f"{program} was stopped")


def _for_this_server(script: Iterator[bytes]) -> Iterator[bytes]:
    """A client that is newer than the server opens its script with settings that the server does not have."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    for line in script:
        if not (setting := re.match(rb"SET (\w+) = ", line)) or setting[1] in known:
            yield line
        if line.startswith(b"-- Name: "):  # the first table or the like
            break
    yield from script


def site_database() -> Sqlite | Postgresql:
    return Sqlite() if connection.vendor == "sqlite" else Postgresql()
