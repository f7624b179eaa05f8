import errno
import math
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from solitaire_site.ops import health, outages
from solitaire_site.ops.monitoring.status import read_status

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _no_memory(monkeypatch):
    for name, value in vars(health.Health()).items():
        monkeypatch.setattr(health.site_health, name, value)
    monkeypatch.setattr(health, "WRITE_EVERY", 0)
    monkeypatch.setattr(outages.latest, "full_disk", -math.inf)
    monkeypatch.setattr(outages.latest, "failure", -math.inf)


def status():
    return Client().get("/healthz").status_code


@contextmanager
def between(before, after):
    connection.cursor().execute(before)
    try:
        yield
    finally:
        connection.cursor().execute(after)


def test_a_read_only_database_is_unhealthy():
    switch = "PRAGMA query_only" if connection.vendor == "sqlite" else "SET default_transaction_read_only"
    with between(f"{switch} = true", f"{switch} = false"):
        assert status() == 503
    assert status() == 200
    assert not Session.objects.exists()


def test_a_full_disk_under_the_cache_gives_503_and_a_problem(settings, monkeypatch):
    def no_room(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.METRICS_TOKEN = "token"
    client = Client(raise_request_exception=False, headers={"Authorization": "Bearer token"})
    monkeypatch.setattr(tempfile, "mkstemp", no_room)
    for path in ["/play/freecell/new/", "/accounts/login/", "/accounts/signup/"]:
        assert client.post(path).status_code == 503
    assert status() == 503
    assert "A disk is full." in client.get("/status").json()["problems"]


@pytest.mark.parametrize(("free", "problem", "healthz"), [(0, "is full", 503), (5 << 20, "under 20 MB", 200)])
def test_the_status_sees_a_full_disk_before_any_player_meets_it(monkeypatch, free, problem, healthz):
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=free))
    assert problem in read_status().problems[0]
    assert status() == healthz


def test_it_writes_once_for_many_who_ask(monkeypatch):
    monkeypatch.setattr(health, "WRITE_EVERY", 60)
    with CaptureQueriesContext(connection) as queries:
        assert [status() for _ in range(3)] == [200] * 3
    assert sum(query["sql"].startswith("INSERT") for query in queries) == 1


def test_requests_that_queued_behind_a_failure_do_not_each_wait_their_turn():
    def queued(seconds):
        return Client().get("/leaderboard/", **{outages.QUEUED_AT: time.monotonic() - seconds}).status_code

    assert queued(5) == 200
    outages.latest.failure = time.monotonic() - 3
    assert (queued(5), queued(2)) == (503, 200)


if connection.vendor == "sqlite":  # tests/production has PostgreSQL's

    def test_a_write_lock_held_for_good_is_unhealthy(monkeypatch):
        monkeypatch.setattr(outages, "DATABASE_SECONDS", 0.05)
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
            other.execute("BEGIN IMMEDIATE")
            assert status() == 503
        assert status() == 200
        assert connection.cursor().execute("PRAGMA busy_timeout").fetchone() == (20_000,)

    def test_a_disk_too_full_for_a_player_is_unhealthy_though_a_small_write_fits(monkeypatch):
        connection.cursor().execute("VACUUM")
        with between("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000000"):
            answers = (Client(raise_request_exception=False).post("/play/spider-4/new/") for _ in range(100))
            assert any(answer.status_code == 503 for answer in answers)
            assert status() == 503
        monkeypatch.setattr(health, "FULL_DISK_SECONDS", 0)
        assert status() == 200
