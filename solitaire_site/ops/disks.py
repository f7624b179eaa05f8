"""Whether a disk has room."""

import errno
import shutil
import sqlite3
from pathlib import Path

MB = 1 << 20
SPARE = 20 * MB  # kept for players' moves: a backup leaves it, and with less the status has a problem


def free_bytes(folder: Path) -> int:
    """The folder need not have been made yet."""
    return shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists())).free


def disk_is_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, came of a full disk: the site's own or PostgreSQL's."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlstate", None) == "53100"
        or getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        or disk_is_full(error.__context__)
    )
