"""Writing and restoring a backup. Each is done in a hidden folder, and gets its name only once it is whole."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.db import Error
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Min
from django.utils import timezone

from solitaire_site.start_locks import file_lock

from .databases import BackupError, Postgresql, Sqlite, site_database

KEY = "secret-key"
STAMP = "%Y-%m-%d-%H%M%S-%f"  # in a file's name, by Kathmandu's clock
_LINEAGE = "database-made-at"
_DRAFTS = ".unfinished-"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, Error) as error:
        raise BackupError(" ".join(str(error).split())) from error


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _lineage() -> bytes:
    """Names this database by when it was made, which a restore keeps."""
    return str(MigrationRecorder.Migration.objects.aggregate(at=Min("applied"))["at"]).encode()


def is_of_this_database(path: Path) -> bool:
    with suppress(OSError, BadZipFile, KeyError, zlib.error), ZipFile(path) as archive:
        return archive.read(_LINEAGE) == _lineage()
    return False


def back_up(folder: Path, kind: str = "manual") -> Path:
    database = site_database()
    with _explained():
        if database.is_empty():
            raise BackupError("the database is empty. Check SOLITAIRE_DATA and DATABASE_URL")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock(folder / ".solitaire-backup.lock"):
            for killed in folder.glob(f"{_DRAFTS}solitaire-*"):
                shutil.rmtree(killed)
            path = folder / f"solitaire-{timezone.localtime():{STAMP}}-{kind}.zip"
            with TemporaryDirectory(prefix=f"{_DRAFTS}solitaire-", dir=folder) as drafts:
                dump, draft = Path(drafts, "database"), Path(drafts, "draft")
                database.dump(dump)
                draft.touch(mode=0o600)
                with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    archive.write(dump, database.member)
                    archive.writestr(_LINEAGE, _lineage())
                    archive.writestr(KEY, settings.SECRET_KEY)
                _sync(draft)
                draft.replace(path)
            _sync(folder)
    return path


def restore(path: Path) -> str:
    """Gives the backup's secret key, which it has also put in the data folder."""
    database = site_database()
    with _explained():
        if not database.is_empty():
            raise BackupError("there is a site's data here already. Restore into an empty data folder or database")
        with TemporaryDirectory(prefix=_DRAFTS, dir=settings.DATA) as drafts:
            dump, key = (_unpacked(path, member, Path(drafts)) for member in (database.member, KEY))
            database.load(dump)
            key.replace(settings.DATA / KEY)
        _sync(settings.DATA)
        return (settings.DATA / KEY).read_text()


def _unpacked(path: Path, member: str, folder: Path) -> Path:
    """Reading checks the member's CRC."""
    try:
        with ZipFile(path) as archive:
            if member not in archive.namelist():
                others = [kind.title for kind in (Sqlite, Postgresql) if kind.member in archive.namelist()]
                if others and member != KEY:
                    raise BackupError(f"it is a backup of {others[0]}, and this site is not on that")
                raise BackupError("it is not a backup of this site")
            unpacked = Path(archive.extract(member, folder))
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise BackupError("it is damaged, or is not a backup of this site") from error
    unpacked.chmod(0o600)
    _sync(unpacked)
    return unpacked
