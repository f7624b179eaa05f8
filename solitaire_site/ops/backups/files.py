"""Writing and restoring a backup. Each happens whole or not at all, however its process ends."""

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

from solitaire_site.ops.disks import MB, SPARE, free_bytes
from solitaire_site.ops.start_locks import file_lock

from .databases import BackupError, Postgresql, Sqlite, site_database

KEY = "secret-key"
STAMP = "%Y-%m-%d-%H%M%S-%f"  # in a file's name, by Kathmandu's clock
_LINEAGE = "database-made-at"
_DRAFTS = ".unfinished-"
_LOCK = ".solitaire-backup.lock"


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


def _require_room(folder: Path, size: int) -> None:
    if (free := free_bytes(folder)) < size + SPARE:
        raise BackupError(f"it needs {(size + SPARE) // MB + 1} MB free in {folder}, which has {free // MB} MB")


def back_up(folder: Path, kind: str = "manual") -> Path:
    database = site_database()
    with _explained():
        if database.is_empty():
            raise BackupError("the database is empty. Check SOLITAIRE_DATA and DATABASE_URL")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock(folder / _LOCK):
            for killed in folder.glob(f"{_DRAFTS}solitaire-*"):
                shutil.rmtree(killed)
            _require_room(folder, 2 * database.size())  # the dump, and the zip file of it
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


def move_backups(source: Path, folder: Path) -> None:
    """Each is in its new place, whole, before it leaves the old one."""
    with _explained():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock(folder / _LOCK):
            for path in source.glob("solitaire-*.zip"):
                try:
                    path.replace(folder / path.name)
                except OSError:  # another disk
                    _require_room(folder, path.stat().st_size)
                    with TemporaryDirectory(prefix=f"{_DRAFTS}solitaire-", dir=folder) as drafts:
                        _sync(draft := Path(shutil.copy2(path, drafts)))
                        draft.replace(folder / path.name)
                    _sync(folder)
                    path.unlink()


def restore(path: Path) -> None:
    """The key is stored first, so a database that has landed always has it."""
    database = site_database()
    with _explained(), file_lock(settings.DATA):
        if not database.is_empty():
            raise BackupError("there is a site's data here already. Restore into an empty data folder or database")
        for killed in settings.DATA.glob(f"{_DRAFTS}*/"):
            shutil.rmtree(killed)
        try:
            with ZipFile(path) as archive:
                _require_members(archive, database)
                key = archive.read(KEY).decode()
                if os.environ.get("SECRET_KEY", "") not in ("", key):
                    raise BackupError(
                        "SECRET_KEY is not the backup's, so everybody would be signed out and guests would lose "
                        f"their games. Set it to what `unzip -p {path} {KEY}` prints"
                    )
                with archive.open(database.member) as dump:  # reading to its end checks its CRC
                    database.load(dump, before_commit=lambda: _store_key(key))
        except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
            raise BackupError("it is damaged, or is not a backup of this site") from error


def _require_members(archive: ZipFile, database: Sqlite | Postgresql) -> None:
    kinds = [kind.title for kind in (Sqlite, Postgresql) if kind.member in archive.namelist()]
    if not kinds or KEY not in archive.namelist():
        raise BackupError("it is not a backup of this site")
    if database.title not in kinds:
        raise BackupError(f"it is a backup of {kinds[0]}, and this site is not on that")


def _store_key(key: str) -> None:
    """Another key is set aside, since it may be the only copy of another database's."""
    path = settings.DATA / KEY
    if path.exists() and path.read_text() != key:
        path.replace(path.with_name(f"{KEY}-until-{timezone.localtime():{STAMP}}"))
    with TemporaryDirectory(prefix=_DRAFTS, dir=settings.DATA) as drafts:
        (draft := Path(drafts, KEY)).touch(mode=0o600)
        draft.write_text(key)
        _sync(draft)
        draft.replace(path)
    _sync(settings.DATA)
