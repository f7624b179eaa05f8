"""The background jobs of `serve` when there is no broker: searches and beat's schedule, run in this process."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.db import close_old_connections, connection, connections

from games.hints.answers import answer_hint
from games.tasks import answer_searches
from games.workers import keep_noting_alive, note_sign
from solitaire_site.celery import app

log = logging.getLogger(__name__)
SEARCH_THREADS = 2  # one takes only hints. Kernels release the GIL, so a long search does not hold it up
LOOK_EVERY = 0.2  # seconds


def _run(job: Callable[[], object]) -> None:
    try:
        job()
    except Exception:
        log.exception("A background job failed")
        time.sleep(1)
    finally:
        close_old_connections()


def _start(name: str, target: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=target, args=arguments, name=name, daemon=True)
    thread.start()
    return thread


def _run_once(job: Callable[[], object]) -> None:
    try:
        _run(job)
    finally:
        connections.close_all()


class LocalScheduler(Scheduler):
    """Runs each task when it is due, in a thread of its own, unless its last run has not ended."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.running: dict[str, threading.Thread] = {}
        super().__init__(*args, **kwargs)

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        name = str(entry.task)
        if name == answer_searches.name:  # searches have their own threads, and this entry is the most frequent
            _run(lambda: note_sign("beat"))
        elif name not in self.running or not self.running[name].is_alive():
            args, kwargs = entry.args or (), entry.kwargs or {}
            self.running[name] = _start(name, _run_once, lambda: self.app.tasks[name](*args, **kwargs))


def _answer_hints() -> None:
    while answer_hint():
        pass


def _keep_running(job: Callable[[], object]) -> None:
    while True:
        _run(job)
        time.sleep(LOOK_EVERY)


def _keep_schedule() -> None:
    scheduler = LocalScheduler(app, max_interval=30)
    for entry in scheduler.schedule.values():
        scheduler.apply_entry(entry)  # whatever fell due while the site was down
    while True:
        time.sleep(max(0, scheduler.tick()))


def _end_with_parent() -> None:
    """`serve` holds our standard input open, so it ends however `serve` does."""
    sys.stdin.read()
    os._exit(0)


def _widen_pool() -> None:
    """Give every thread a connection to PostgreSQL, so that slow tasks cannot hold them all."""
    if isinstance(pool := connection.settings_dict["OPTIONS"].get("pool"), dict):
        pool["max_size"] = SEARCH_THREADS + len(app.conf.beat_schedule)


def run() -> None:
    """If any thread that should last has ended, so does the process, and `serve` starts another."""
    if sys.platform != "win32":
        os.nice(10)  # players' moves come first
    threads = [_start("parent", _end_with_parent), keep_noting_alive()]
    app.loader.import_default_modules()
    _widen_pool()
    threads += [_start("hints", _keep_running, _answer_hints), _start("schedule", _keep_schedule)]
    threads += [_start("searches", _keep_running, answer_searches) for _ in range(SEARCH_THREADS - 1)]
    while not (dead := [thread.name for thread in threads if not thread.is_alive()]):
        time.sleep(1)
    log.critical("The jobs process is ending because a thread has died: %s", ", ".join(dead))
    os._exit(1)  # an orderly exit would wait for the thread that reads standard input
