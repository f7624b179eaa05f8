import os
import socket
from contextlib import ExitStack
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, connection
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from solitaire_site.ops.background import background_jobs
from solitaire_site.ops.start_locks import file_lock, migration_lock

CONNECTIONS = 2000  # for each process. Idle keep-alive connections count, and any more wait unanswered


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
        self._allow(host, address)
        with ExitStack() as running:
            try:  # another `serve` may have found the port free too, and not be listening yet
                running.enter_context(file_lock(settings.DATA / f"port-{port}-{address}.lock", wait=False))
            except BlockingIOError:
                raise CommandError(f"Cannot listen on {host}:{port}: another `serve` has it.") from None
            self._prepare(migrate=not no_migrate)
            server = Granian(
                "solitaire_site.asgi:application",
                address=address,
                port=port,
                interface=Interfaces.ASGINL,
                http=HTTPModes.http1,  # left to tell for itself, it never closes a connection that sends nothing
                workers=workers,
                backpressure=CONNECTIONS,
                websockets=False,
                respawn_failed_workers=True,
                workers_kill_timeout=5,
                log_level=LogLevels.error,
            )
            if not settings.REDIS_URL:
                running.enter_context(background_jobs(lambda: server.interrupt_signal))
            connection.close()  # the web processes are forked from this one
            if connection.vendor == "postgresql":
                connection.close_pool()  # type: ignore[attr-defined]
            self.stdout.write(f"Solitaire is at http://{f'[{host}]' if ':' in host else host}:{port}/")
            self.stdout.flush()
            server.serve()

    def _prepare(self, migrate: bool) -> None:
        with file_lock(settings.DATA / "starting.lock"):
            if migrate:
                try:
                    with migration_lock():
                        call_command("migrate", verbosity=0, interactive=False)
                except OperationalError as error:
                    raise CommandError(f"Cannot migrate the database: {' '.join(str(error).split())}") from error
            call_command("collectstatic", verbosity=0, interactive=False)

    def _free_address(self, host: str, port: int) -> str:
        """Granian shares a port that is in use, which would split players between two sites."""
        try:
            family, *_, address = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)[0]
            socket.create_server((address[0], port), family=family).close()
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
        return str(address[0])

    def _allow(self, host: str, address: str) -> None:
        """Answer to the address that was asked for, unless the operator has named the hosts."""
        if "ALLOWED_HOSTS" in os.environ:
            return
        if not ip_address(address).is_unspecified:
            settings.ALLOWED_HOSTS += [f"[{host}]" if ":" in host else host]
        elif not settings.SITE_URL:  # nothing says by which name it will be reached
            if ".smtp." in settings.EMAIL_BACKEND:
                raise CommandError(f"With EMAIL_URL and --host {host}, set SOLITAIRE_URL: links in mail need it.")
            settings.ALLOWED_HOSTS += ["*"]
        os.environ["ALLOWED_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
