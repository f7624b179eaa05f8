import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from celery import Celery
from celery.beat import Scheduler, Service
from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection

from games.hints.solvers import load_shared
from games.workers import keep_noting_alive
from solitaire_site.celery import app

log = logging.getLogger(__name__)


class Command(BaseCommand):
    """They share one process, since each process that loads the solvers holds about 200 MB.

    Its signals are not Celery's, whose shutdown waits for searches. Any job can be cut off with nothing lost.
    """

    help = "Run Celery's beat, and a worker for each queue, until standard input closes. `serve` starts this."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on `serve` is not worth a traceback
        _start("parent", _end_with_parent)
        os.nice(10)  # players' moves come first
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load every page's code
        load_shared()  # before the tasks, which import the coaches
        app.loader.import_default_modules()
        # Kernels release the GIL, so a long search holds up no other thread.
        threads = {"hints": 1, "searches": 1, "celery": len(settings.CELERY_BEAT_SCHEDULE)}
        if isinstance(pool := connection.settings_dict["OPTIONS"].get("pool"), dict):
            pool["max_size"] = sum(threads.values())
        workers = {queue: _worker(queue, count) for queue, count in threads.items()}
        # Beat catches up as it starts, so it needs no file, which a full disk would break.
        beat = Service(app, scheduler_cls=Scheduler)
        running = [keep_noting_alive(), _start("beat", beat.start)]
        running += [_start(f"the worker for {queue}", worker.start) for queue, worker in workers.items()]
        while not (dead := [thread.name for thread in running if not thread.is_alive()]):
            time.sleep(1)
        log.critical("The jobs process is ending because a thread has died: %s", ", ".join(dead))
        os._exit(1)  # `serve` starts another. An orderly exit would wait for every job


def _worker(queue: str, threads: int) -> Any:
    """Celery keeps a worker's choice of queues on its app, so each needs an app of its own."""
    own = Celery(app.main, set_as_current=False)
    own.config_from_object("django.conf:settings", namespace="CELERY")
    return own.WorkController(
        hostname=f"{queue}@serve",
        queues=[queue],
        pool="threads",
        concurrency=threads,
        prefetch_multiplier=0,  # no limit. At a limit, this pool takes two seconds to ask for more
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )


def _start(name: str, target: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=target, name=name, daemon=True)
    thread.start()
    return thread


def _end_with_parent() -> None:
    """`serve` holds our standard input open, so it ends however `serve` does."""
    sys.stdin.read()
    os._exit(0)
