"""How the background work stands, and what about it needs an operator."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Count, Max, Min
from django.utils import timezone

from common.calendar import today
from games.engine import VARIANTS
from games.hints import queue
from games.models import DailyDeal, PoolDeal, Search
from games.workers import seconds_since_due, seconds_since_sign
from solitaire_site.models import Upkeep
from solitaire_site.ops.backups.schedule import seconds_since_backup
from solitaire_site.ops.disks import MB, SPARE
from solitaire_site.ops.health import data_room, site_health

LONGEST_SILENCE = 60  # seconds. A worker gives a sign every 2, and so does beat
FEWEST_DAYS = 3
LONGEST_HINT_WAIT = 30  # seconds
LONGEST_JOB_WAIT = 30  # minutes
STALE_HOURS = 26
NEARLY_FULL = f"The data folder's disk has under {SPARE // MB} MB free."


@dataclass(frozen=True)
class Status:
    last_sign_seconds: dict[str, float | None]
    days_prepared: int  # in a row from today, with every variant
    pool: dict[str, int]
    queue: dict[str, int]
    longest_wait_seconds: dict[str, float]
    jobs_due_seconds: dict[str, int]  # for each job that is waiting, running or failing
    last_backup_seconds: float | None = None
    backup_is_stale: bool = False
    trouble: str | None = None  # with the database or the disk
    deleting_paused_until: datetime | None = None

    @property
    def problems(self) -> list[str]:
        found = [self.trouble] if self.trouble else []
        found += [
            f"The {part} has given no sign in the last {LONGEST_SILENCE} seconds."
            for part, seconds in self.last_sign_seconds.items()
            if seconds is None or seconds > LONGEST_SILENCE
        ]
        if self.days_prepared < FEWEST_DAYS:
            found.append(f"Fewer than {FEWEST_DAYS} days of daily deals are prepared.")
        if settings.POOL_SIZE and (empty := [variant for variant, deals in self.pool.items() if not deals]):
            found.append(f"The pool has no winnable deal of {', '.join(empty)}.")
        if self.longest_wait_seconds[Search.Kind.HINT] > LONGEST_HINT_WAIT:
            found.append(f"A hint has waited for more than {LONGEST_HINT_WAIT} seconds.")
        found += [
            f"The job {job} was due over {LONGEST_JOB_WAIT} minutes ago, and has not succeeded since."
            for job, seconds in self.jobs_due_seconds.items()
            if seconds > LONGEST_JOB_WAIT * 60
        ]
        if self.backup_is_stale:
            found.append(f"No backup has been made in the last {STALE_HOURS} hours.")
        return found


def read_status() -> Status:
    pool = dict(PoolDeal.objects.filter(grade="").values_list("variant").annotate(Count("pk")))
    sizes, waits = dict.fromkeys(Search.Kind.values, 0), dict.fromkeys(Search.Kind.values, 0.0)
    for kind, size, oldest in queue.wanted().values_list("kind").annotate(Count("pk"), Min("asked_at")):
        sizes[kind], waits[kind] = size, round(max(0, (timezone.now() - oldest).total_seconds()), 1)
    signs = {"worker": seconds_since_sign("worker"), "beat": seconds_since_sign("beat")}
    backup = seconds_since_backup()
    return Status(
        last_sign_seconds={part: seconds and round(seconds, 1) for part, seconds in signs.items()},
        days_prepared=_days_prepared(),
        pool={variant: pool.get(variant, 0) for variant in VARIANTS},
        queue=sizes,
        longest_wait_seconds=waits,
        jobs_due_seconds=_jobs_due(),
        last_backup_seconds=backup and round(backup),
        backup_is_stale=bool(settings.BACKUPS_KEPT) and (_age() if backup is None else backup) > STALE_HOURS * 3600,
        trouble=site_health.trouble() or (NEARLY_FULL if data_room() < SPARE else None),
        deleting_paused_until=Upkeep.paused_until(),
    )


def _jobs_due() -> dict[str, int]:
    tasks = [str(entry["task"]) for entry in settings.CELERY_BEAT_SCHEDULE.values()]
    return {task.rpartition(".")[2]: round(seconds) for task in tasks if (seconds := seconds_since_due(task))}


def _age() -> float:
    """Seconds since the database was last migrated. A new site has not had its first night."""
    migrated = MigrationRecorder.Migration.objects.aggregate(at=Max("applied"))["at"]
    return float((timezone.now() - migrated).total_seconds())


def _days_prepared() -> int:
    first = today()
    deals = DailyDeal.objects.filter(date__gte=first, variant__in=VARIANTS)
    counts = dict(deals.values_list("date").annotate(Count("pk")))
    return next(ahead for ahead in count() if counts.get(first + timedelta(days=ahead)) != len(VARIANTS))
