"""Django's PostgreSQL backend, with a time limit in requests and a pool that needs no round trip to check."""

import contextlib
import math
import select
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from solitaire_site.ops.outages import this_thread


class Connection(psycopg.Connection[Any]):
    """The client keeps the time: a frozen server enforces no `statement_timeout`, and its kernel answers keepalives."""

    def wait(self, gen: Any, *args: Any, timeout: float | None = None, **kwargs: Any) -> Any:
        if timeout is not None or (seconds := this_thread.seconds) is None:
            return super().wait(gen, *args, **kwargs, timeout=timeout)  # type: ignore[misc]
        due = time.monotonic() + seconds
        try:
            return super().wait(gen, *args, **kwargs, timeout=seconds)  # type: ignore[misc]
        except psycopg.OperationalError:
            if time.monotonic() < due:
                raise
        this_thread.gave_up = True
        self.pgconn.finish()
        raise psycopg.OperationalError(f"PostgreSQL did not answer in {seconds:g} seconds")

    def was_dropped(self) -> bool:
        """All that a server sends to an idle connection is its goodbye."""
        poll = select.poll()
        poll.register(self.fileno(), select.POLLIN)
        return bool(poll.poll(0))


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):  # not in the settings, which would load psycopg for SQLite too
            pool["connection_class"] = Connection
        super().__init__(settings_dict, *args, **kwargs)

    def _configure_connection(self, connection: Connection) -> bool:
        """Have the server drop a statement that we gave up on, or a lock held for good would gather connections.

        Asking it to cancel would do that too, but crashes PgBouncer 1.18 when the server is frozen.
        """
        with contextlib.suppress(psycopg.errors.InvalidParameterValue):  # a server on Windows cannot
            connection.execute("SET client_connection_check_interval = '2s'")
        return bool(super()._configure_connection(connection))  # type: ignore[misc]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if this_thread.gave_up:
            raise psycopg.OperationalError("PostgreSQL did not answer earlier in this request")
        connection = self._from_pool(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            for _ in range(pool.max_size):
                if not connection.was_dropped():
                    break
                connection.pgconn.finish()
                pool.putconn(connection)
                connection = self._from_pool(conn_params)
        return connection

    def _from_pool(self, conn_params: dict[str, Any]) -> Any:
        """The pool's short wait is for requests. Others ask again, while its attempt to connect goes on."""
        due = time.monotonic() + (float(conn_params.get("connect_timeout", 0)) or math.inf)
        while True:
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout:
                if this_thread.seconds is not None or time.monotonic() > due:
                    raise
