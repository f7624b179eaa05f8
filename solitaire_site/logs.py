import logging
import re

from django.db import InterfaceError, OperationalError

DATABASE_AWAY = (OperationalError, InterfaceError)
# The key of a password link, and ids that let their holder in.
_SECRET = re.compile(r"(?<=/key/)[^/\s]+|(?<=/confirm-email/)[^/\s]+|(?<=/[0-9a-f]{8})(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Discreet(logging.Formatter):
    """Leaves out the secrets in addresses, and the same traceback for every request while the database is away."""

    def formatException(self, ei: "logging._SysExcInfoType") -> str:
        return f"{ei[1]!r}" if isinstance(ei[1], DATABASE_AWAY) else super().formatException(ei)

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("…", super().format(record))
