"""Settings with beat tasks that hang and fail, ahead of the real ones."""

import os
import threading

from celery import shared_task
from celery.schedules import schedule

from tests.stack_settings import *  # noqa: F403
from tests.stack_settings import CELERY_BEAT_SCHEDULE, DATA


@shared_task(name="hang")
def hang():
    with (DATA / "hung").open("a") as runs:
        runs.write("once")
    threading.Event().wait()


@shared_task(name="fail")
def fail():
    raise RuntimeError("This task always fails.")


@shared_task(name="tick")
def tick():
    with (DATA / "ticks").open("a") as ticks:
        ticks.write(f"{os.getpid()}\n")


class Breakable(schedule):
    def is_due(self, last_run_at):
        if (DATA / "break").exists():
            (DATA / "break").unlink()
            raise SystemExit  # the scheduler survives any ordinary exception
        return super().is_due(last_run_at)


CELERY_BEAT_SCHEDULE["stock-up"]["schedule"] = 2
CELERY_BEAT_SCHEDULE = {
    name: {"task": name, "schedule": Breakable(0.3)} for name in ("hang", "fail", "tick")
} | CELERY_BEAT_SCHEDULE
