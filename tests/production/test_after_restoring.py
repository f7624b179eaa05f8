"""An old backup is full of what looks abandoned. The jobs of `serve` and of Celery leave it for a week."""

from datetime import UTC, datetime, timedelta

import pytest
from celery.beat import PersistentScheduler

from solitaire_site.celery import app
from tests.servers import Site, wait_for
from tests.stack import Stack, let_pass

DAY = 24 * 3600
ABANDON = """
from datetime import timedelta
from django.utils import timezone
long_ago = timezone.now() - timedelta(days=200)
User.objects.create_user(date_joined=long_ago)
Race.objects.create(variant="freecell"), Race.objects.update(created_at=long_ago)
"""
RAN = "select ran_at from solitaire_site_upkeep"
LEFT = "print(User.objects.count(), Race.objects.count())"
NIGHT = """
from django.core.cache import cache
from solitaire_site.ops.backups.schedule import back_up
from solitaire_site.tasks import clear_out
cache.clear(), clear_out(), back_up()  # the cache keeps to the real clock
"""


def test_serve_deletes_nothing_for_a_week(tmp_path):
    (clock := tmp_path / "clock").write_text("0")
    env = {"DJANGO_SETTINGS_MODULE": "tests.stack_settings", "STACK_CLOCK": str(clock), "SOLITAIRE_BACKUPS_KEPT": "1"}
    env |= {"SOLITAIRE_BACKUPS": str(backups := tmp_path / "backups")}
    old, new = Site(tmp_path / "old", **env).store_known_deals(), Site(tmp_path / "new", **env)
    old.manage("shell", "--command", f"{ABANDON}\nfrom solitaire_site.ops.backups.schedule import back_up; back_up()")
    (file,) = backups.glob("*.zip")
    new.manage("restore", file)
    let_pass(new, DAY)
    with new:
        wait_for(lambda: len(list(backups.glob("*.zip"))) == 2, "the night's jobs")
    try:
        for _ in range(3):
            let_pass(new, 2 * DAY)
            new.run(NIGHT)
        assert (new.run(LEFT), file.exists()) == ("1 1", True)
        let_pass(new, 2 * DAY)
        new.run(NIGHT)
        assert (new.run(LEFT), len(list(backups.glob("*.zip")))) == ("0 0", 1)
    finally:
        new.kill()


@pytest.mark.parametrize(("restored", "left"), [(True, "1 1"), (False, "0 0")])
def test_celery_catches_up_on_a_night_but_not_after_a_restore(stack, postgres, tmp_path, restored, left):
    stack.site.manage("shell", "--command", ABANDON)
    (tmp_path / "new").mkdir()
    with Stack(postgres, tmp_path / "new") as new:
        if restored:
            new.site.manage("restore", stack.site.manage("backup").strip())
        running = new if restored else stack
        let_pass(running.site, DAY)  # its clock says noon, which may be before the database was made
        before = running.sql(RAN)
        store_schedule(schedule := str(tmp_path / "beat-schedule"), last_run_at=datetime.now(UTC) - timedelta(days=2))
        running.worker(), running.beat("--schedule", schedule)
        wait_for(
            lambda: running.sql(RAN) not in ([], before) and running.site.run(LEFT) == left, "the night's job", 120
        )


def test_serve_catches_up_on_a_night_with_no_schedule_stored(tmp_path):
    site = Site(tmp_path).store_known_deals()
    site.run(ABANDON)
    with site:
        wait_for(lambda: site.run(LEFT) == "0 0", "the night's job", 120)


def store_schedule(path, last_run_at):
    scheduler = PersistentScheduler(app, schedule_filename=path)
    for entry in scheduler.schedule.values():
        entry.last_run_at = last_run_at
    scheduler.close()
