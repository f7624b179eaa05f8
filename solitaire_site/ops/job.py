"""What holds for every Celery task: it neither piles up in a queue nor runs beside itself, and /status sees it lag."""

from typing import Any

from celery import Task
from celery.exceptions import Ignore
from celery.signals import beat_init
from django.conf import settings
from django.core.files import locks

from games import workers


class Job(Task):  # type: ignore[type-arg]
    """A job takes no arguments. It finds its work in the database, so any one run does what several would."""

    def apply_async(self, *args: Any, **options: Any) -> Any:
        """Beat's way in. Messages never expire, since on a busy worker a job's might always do so."""
        workers.note_sign("beat")
        workers.note_due(self.name)
        return super().apply_async(*args, **options) if workers.note_queued(self.name) else None

    def before_start(self, *arguments: Any) -> None:
        workers.note_begun(self.name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        is_search = self.name in settings.CELERY_TASK_ROUTES  # many players' may run at once
        if is_search or self.request.called_directly:
            return self.run(*args, **kwargs)
        (folder := settings.DATA / "running").mkdir(exist_ok=True)
        with (folder / self.name).open("ab") as file:  # the system frees the lock however its holder ends
            if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                raise Ignore  # so the job stays due until the run that holds the lock has ended
            return self.run(*args, **kwargs)

    def on_success(self, *arguments: Any) -> None:
        workers.note_done(self.name)


@beat_init.connect
def catch_up(sender: Any, **kwargs: Any) -> None:
    """Every job runs as beat starts, so a night that was missed is made up even if beat's own file is lost."""
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)
