"""Beat keeps its schedule in a file, with each task's name."""

from datetime import UTC, datetime

from celery import Celery
from celery.beat import PersistentScheduler

from solitaire_site.celery import app

RELEASED = {
    "erase-leavers": "games.clearing.erase_leavers",
    "pack-logs": "games.packing.pack_logs",
    "clear-out": "games.tasks.clear_out",
    "clear-out-groups": "leaderboards.tasks.clear_out",
}


def test_a_file_with_released_names_gives_todays_tasks_and_keeps_its_times(tmp_path):
    path, ran_at = str(tmp_path / "beat-schedule"), datetime(2026, 12, 1, tzinfo=UTC)
    released = Celery(set_as_current=False)
    released.conf.timezone = app.conf.timezone
    released.conf.beat_schedule = {
        name: {"task": task, "schedule": 60, "last_run_at": ran_at} for name, task in RELEASED.items()
    }
    PersistentScheduler(released, schedule_filename=path).close()
    app.loader.import_default_modules()
    beat = PersistentScheduler(app, schedule_filename=path)
    tasks, last_run_at = {entry.task for entry in beat.schedule.values()}, beat.schedule["pack-logs"].last_run_at
    beat.close()
    assert tasks <= set(app.tasks) - set(RELEASED.values())
    assert last_run_at == ran_at
