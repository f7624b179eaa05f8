"""The background jobs of `serve` when there is no broker: searches and beat's schedule, run in this process."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.db import close_old_connections

from games.tasks import answer_searches
from games.workers import keep_noting_alive

from .celery import app

log = logging.getLogger(__name__)
SEARCH_THREADS = 2  # kernels release the GIL, so a long search need not hold up a short one
LOOK_EVERY = 0.2  # seconds


def _run(job: Callable[[], object]) -> None:
    try:
        job()
    except Exception:
        log.exception("A background job failed")
        time.sleep(1)
    finally:
        close_old_connections()


class LocalScheduler(Scheduler):
    """Runs each task when it is due instead of sending it to a worker."""

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        if entry.task != answer_searches.name:  # those have their own threads
            _run(self.app.tasks[str(entry.task)])


def _answer_searches() -> None:
    while True:
        _run(answer_searches)
        time.sleep(LOOK_EVERY)


def _end_with_parent() -> None:
    """`serve` holds our standard input open, so it ends however `serve` does."""
    sys.stdin.read()
    os._exit(0)


def run() -> None:
    os.nice(10)  # players' moves come first
    keep_noting_alive()
    for target in [_end_with_parent, *[_answer_searches] * SEARCH_THREADS]:
        threading.Thread(target=target, daemon=True).start()
    app.loader.import_default_modules()
    scheduler = LocalScheduler(app, max_interval=30)
    for entry in scheduler.schedule.values():
        scheduler.apply_entry(entry)  # whatever fell due while the site was down
    while True:
        time.sleep(max(0, scheduler.tick()))
