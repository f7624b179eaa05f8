import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from games.workers import note_alive

HOME = settings.PACKAGE.parent  # where `python -m solitaire_site` finds the package
THREADS = 4  # Python runs one at a time; the others only cover waits on the database
CONNECTIONS = 2000  # for each process. Idle keep-alive connections count, and any more wait unanswered


@contextmanager
def _jobs_beside() -> Iterator[None]:
    """The jobs have a process of their own, which keeps searches and Numba out of the web processes."""
    note_alive(seconds=30)  # a hint asked for while it starts should wait for it
    command = [sys.executable, "-m", "solitaire_site", "jobs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=HOME) as jobs:
        try:
            yield
        finally:
            jobs.terminate()


class Command(BaseCommand):
    help = "Run the whole site on this machine: migrate, serve, and run the background jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")
        parser.add_argument("--workers", type=int, default=1, help="web processes (default: %(default)s)")
        parser.add_argument("--no-migrate", action="store_true", help="leave migrating to a step of its own")

    def handle(self, *args: Any, host: str, port: int, workers: int, no_migrate: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        address = self._free_address(host, port)
        self._allow(host)
        if not no_migrate:
            call_command("migrate", verbosity=0, interactive=False)
        call_command("collectstatic", verbosity=0, interactive=False)
        connection.close()  # the web processes are forked from this one
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        server = Granian(
            "solitaire_site.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=THREADS,
            backpressure=CONNECTIONS,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        with nullcontext() if settings.REDIS_URL else _jobs_beside():
            self.stdout.write(f"Solitaire is at http://{f'[{host}]' if ':' in host else host}:{port}/")
            self.stdout.flush()
            server.serve()

    def _free_address(self, host: str, port: int) -> str:
        """Granian shares a port that is in use, which would split players between two sites."""
        try:
            family, *_, address = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)[0]
            socket.create_server((address[0], port), family=family).close()
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
        return str(address[0])

    def _allow(self, host: str) -> None:
        """Answer to the address that was asked for, unless the operator has named the hosts."""
        if "ALLOWED_HOSTS" not in os.environ:
            settings.ALLOWED_HOSTS += ["*" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host]
            os.environ["ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
