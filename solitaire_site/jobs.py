"""The background jobs of `serve` when there is no broker: beat's schedule, run in this process."""

import logging
import os
import sys
import threading
import time
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.db import close_old_connections

from .celery import app

log = logging.getLogger(__name__)


class LocalScheduler(Scheduler):
    """Runs each task when it is due instead of sending it to a worker."""

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        close_old_connections()
        try:
            self.app.tasks[str(entry.task)]()
        except Exception:
            log.exception("The job %s failed", entry.name)


def _end_with_parent() -> None:
    """`serve` holds our standard input open, so it ends however `serve` does."""
    sys.stdin.read()
    os._exit(0)


def run() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    app.loader.import_default_modules()
    scheduler = LocalScheduler(app, max_interval=30)
    for entry in scheduler.schedule.values():
        scheduler.apply_entry(entry)  # whatever fell due while the site was down
    while True:
        time.sleep(max(0, scheduler.tick()))
