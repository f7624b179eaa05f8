"""The status and the metrics."""

from collections import namedtuple
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.engine import VARIANTS
from games.models import DailyDeal, PoolDeal
from games.workers import note_alive, note_sign
from leaderboards.tasks import count_seasons
from solitaire_site.models import Upkeep
from tests.metrics import samples
from tests.players import AT_NOON, TODAY, Player, later

pytestmark = AT_NOON


@pytest.fixture(autouse=True)
def _all_is_well(_empty_cache, settings):
    settings.METRICS_TOKEN, settings.POOL_SIZE = "open-sesame", 10
    days = [TODAY + timedelta(days=ahead) for ahead in range(-1, 8)]
    DailyDeal.objects.bulk_create(DailyDeal(date=day, variant=variant) for day in days for variant in VARIANTS)
    PoolDeal.objects.bulk_create(PoolDeal(variant=variant) for variant in VARIANTS)
    Upkeep(pk=1, ran_at=timezone.now(), deletes_from=timezone.now()).save()
    note_alive(3600), note_sign("worker"), note_sign("beat")


def ask(path="/status", authorization="Bearer open-sesame"):
    return Client().get(path, headers={"Authorization": authorization})


def problems():
    answer = ask()
    assert (answer.status_code, answer.json()["ok"]) == (503, False)
    return answer.json()["problems"]


def metrics():
    return samples(ask("/metrics").content.decode())


def waiting(control):
    player = Player()
    player.new()
    player.press(control)


def test_a_site_that_is_well_gives_its_figures():
    waiting("rewind")
    with later(40):
        answer, gauges = ask(), metrics()
    assert answer.status_code == 200
    assert answer.json() == {
        "ok": True,
        "problems": [],
        "last_sign_seconds": {"worker": 40, "beat": 40},
        "days_prepared": 8,
        "pool": dict.fromkeys(VARIANTS, 1),
        "queue": {"hint": 0, "rewind": 1, "review": 0},
        "longest_wait_seconds": {"hint": 0, "rewind": 40, "review": 0},
        "jobs_due_seconds": {},
        "last_backup_seconds": None,
        "backup_is_stale": False,
        "trouble": None,
        "deleting_paused_until": None,
    }
    expected = {
        ("problems",): 0,
        ("database_up",): 1,
        ("last_sign_seconds", "beat"): 40,
        ("days_prepared",): 8,
        ("pool_deals", "freecell"): 1,
        ("queue_searches", "rewind"): 1,
        ("queue_longest_wait_seconds", "rewind"): 40,
    }
    assert {key: gauges[key] for key in expected} == expected


@pytest.mark.parametrize(("alive", "silent"), [("worker", "beat"), ("beat", "worker")])
def test_silence_is_a_problem(alive, silent):
    with later(61):
        note_sign(alive)
        assert problems() == [f"The {silent} has given no sign in the last 60 seconds."]


@pytest.mark.parametrize("fails", [False, True])
def test_a_job_that_waits_or_fails_is_a_problem_until_it_succeeds(fails, monkeypatch):
    count_seasons.delay()
    if fails:
        monkeypatch.setattr("leaderboards.season.counting.count_seasons", None)
        assert count_seasons.apply().failed()
        monkeypatch.undo()
    with later(31 * 60):
        count_seasons.delay(), note_sign("worker")
        assert problems() == ["The job count_seasons was due over 30 minutes ago, and has not succeeded since."]
        assert metrics()["jobs_due_seconds", "count_seasons"] == 31 * 60
        count_seasons.apply()
        assert ask().json()["ok"]


def test_a_missing_deal_an_empty_pool_and_a_waiting_hint_are_problems(settings):
    DailyDeal.objects.filter(date=TODAY + timedelta(days=2), variant="spider-4").delete()
    PoolDeal.objects.filter(variant="freecell").delete()
    waiting("hint")
    with later(31):
        assert problems() == [
            "Fewer than 3 days of daily deals are prepared.",
            "The pool has no winnable deal of freecell.",
            "A hint has waited for more than 30 seconds.",
        ]
        settings.POOL_SIZE = 0
        assert metrics()["problems",] == 2


def test_a_monitor_is_answered_while_the_database_is_away():
    def away(*args):
        raise OperationalError

    with connection.execute_wrapper(away):
        assert problems() == ["The database does not answer."]
        assert metrics()["database_up",] == 0


@pytest.mark.parametrize("path", ["/status", "/metrics"])
def test_only_staff_and_the_token_are_let_in(path, settings):
    assert {ask(path, sent).status_code for sent in ["", "Bearer", "Bearer é", "Basic open-sesame"]} == {403}
    assert ask(path, "bearer  open-sesame").status_code == 200
    settings.METRICS_TOKEN = ""
    assert ask(path, "Bearer ").status_code == 403
    player = Player("sita")
    assert player.get(path).status == 403
    User.objects.update(is_staff=True)
    assert player.get(path).status == 200


def test_the_admin_links_to_a_page_for_staff():
    player = Player("sita")
    assert player.get("/admin/status/").status == 302
    User.objects.update(is_staff=True)
    assert "/admin/status/" in player.get("/admin/").links
    assert "All is well" in player.get("/admin/status/").text
    with later(61):
        assert "The worker has given no sign" in player.get("/admin/status/").text


def test_requests_are_counted_by_route_and_status_and_no_path_is_kept():
    before, player = metrics(), Player()
    player.new()
    player.act("s"), player.act("s"), player.act("s", seq=9), player.get("/no-such-page/")
    after = metrics()
    series = [("/table/<uuid:pk>/act/", "200"), ("/table/<uuid:pk>/act/", "409"), ("other", "404")]
    keys = [("request_duration_seconds_count", *labels) for labels in series]
    assert [after[key] - before.get(key, 0) for key in keys] == [2, 1, 1]
    assert player.url not in str(after)


def test_on_a_full_disk_requests_are_answered_and_not_counted(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: namedtuple("Usage", "free")(0))
    assert Client().put("/offline/").status_code == 405
    assert ("request_duration_seconds_count", "/offline/", "405") not in metrics()
