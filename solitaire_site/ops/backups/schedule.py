"""The backups that nobody has to ask for: one each night, and one before any migration."""

import logging
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from solitaire_site.models import Upkeep

from . import files
from .databases import BackupError

log = logging.getLogger(__name__)
HOUR = 4  # in Kathmandu, after the night's clearing out
RETRY_AFTER = 3600  # seconds
NIGHTLY, MIGRATING = "nightly", "before-migration"
_LATEST = "latest-backup"  # in the cache, for web processes on machines that do not have the folder


class _Backup(NamedTuple):
    made_at: datetime
    kind: str
    path: Path


def _stored(kind: str = "") -> list[_Backup]:
    """Oldest first."""
    named = [
        (re.fullmatch(r"solitaire-(\d{4}-\d\d-\d\d-\d{6}-\d{6})-(.+)", path.stem), path)
        for path in settings.BACKUPS.glob(f"solitaire-*-{kind}*.zip")
    ]
    zone = timezone.get_default_timezone()
    return sorted(
        _Backup(datetime.strptime(name[1], files.STAMP).replace(tzinfo=zone), name[2], path)
        for name, path in named
        if name
    )


def seconds_since_backup() -> float | None:
    times = [each.made_at for each in _stored()[-1:]] + list(filter(None, [cache.get(_LATEST)]))
    return max(0, (timezone.now() - max(times)).total_seconds()) if times else None


def _is_due() -> bool:
    def night(moment: datetime) -> object:
        return timezone.localdate(moment - timedelta(hours=HOUR))

    return night(timezone.now()) not in {night(each.made_at) for each in _stored(NIGHTLY)}


def _gather() -> None:
    """Backups that were made inside the data folder join the others, once there is a folder beside it."""
    inside = settings.DATA / "backups"
    if Path(f"{settings.DATA}-backups").resolve() == settings.BACKUPS != inside.resolve() and any(
        inside.glob("solitaire-*.zip")
    ):
        try:
            files.move_backups(inside, settings.BACKUPS)
        except BackupError as error:
            log.error("The backups in %s were not moved to %s: %s", inside, settings.BACKUPS, error)


@shared_task
def back_up() -> None:
    _gather()
    if settings.BACKUPS_KEPT and _is_due() and cache.add("backing-up", True, RETRY_AFTER):
        try:
            files.back_up(settings.BACKUPS, NIGHTLY)
        except BackupError as error:
            log.error("The nightly backup failed: %s", error)
        else:
            cache.delete("backing-up")
            _delete_old()
    if stored := _stored():
        cache.set(_LATEST, stored[-1].made_at, 7 * 24 * 3600)


def _ours(kind: str) -> list[_Backup]:
    """A site that has lost its data starts a new database, whose backups must not push out the old one's."""
    return [each for each in _stored(kind) if files.is_of_this_database(each.path)]


def _delete_old() -> None:
    """One from before a migration goes when that night's does. One that was asked for stays."""
    nightly = _ours(NIGHTLY)
    if Upkeep.may_delete() and len(nightly) > settings.BACKUPS_KEPT:
        for each in nightly + _ours(MIGRATING):
            if each.made_at < nightly[-settings.BACKUPS_KEPT].made_at:
                each.path.unlink(missing_ok=True)


def before_migrating(plan: Sequence[object], **kwargs: Any) -> None:
    """Django's `pre_migrate`. Of a migration that is tried again and again, the first and last backups stay."""
    _gather()
    if not (plan and settings.BACKUPS_KEPT and (applied := MigrationRecorder(connection).applied_migrations())):
        return
    kind = f"{MIGRATING}-{len(applied) + 1}"
    try:
        files.back_up(settings.BACKUPS, kind)
    except BackupError as error:
        way_on = "To migrate with no backup, set SOLITAIRE_BACKUPS_KEPT=0."
        raise CommandError(f"Nothing was migrated, since no backup could be made first: {error}. {way_on}") from error
    tries = list(takewhile(lambda each: each.kind == kind, reversed(_ours(""))))  # the site has not run between
    for each in tries[1:-1]:
        each.path.unlink(missing_ok=True)
