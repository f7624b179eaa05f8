import logging
import re

from django.db import InterfaceError, OperationalError

from .disks import disk_is_full

DATABASE_AWAY = (OperationalError, InterfaceError)
# The key of a password link, and ids that let their holder in.
_SECRET = re.compile(r"(?<=/key/)[^/\s]+|(?<=/confirm-email/)[^/\s]+|(?<=/[0-9a-f]{8})(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def database_is_away(error: BaseException | None) -> bool:
    """A read-only PostgreSQL counts, though Django calls that an internal error."""
    return isinstance(error, DATABASE_AWAY) or getattr(error and error.__cause__, "sqlstate", None) == "25006"


def is_outage(error: BaseException | None) -> bool:
    return database_is_away(error) or disk_is_full(error)


class Discreet(logging.Formatter):
    """Leaves out the secrets in addresses, and the same traceback for every request during an outage."""

    def formatException(self, ei: "logging._SysExcInfoType") -> str:
        return f"{ei[1]!r}" if is_outage(ei[1]) else super().formatException(ei)

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("…", super().format(record))
