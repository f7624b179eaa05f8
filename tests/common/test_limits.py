"""Limits count exactly, and no other spelling starts a new count."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from allauth.core import ratelimit
from django.core.cache import cache
from django.test import Client, RequestFactory

from accounts.models import User
from common.limits import Limit, TooMany
from tests.players import NOON, PASSWORD, later
from tests.servers import free_port

pytestmark = pytest.mark.time_machine(NOON, tick=False)


def allowed(most, **meta):
    try:
        Limit("test", "Too many.", most, most).count(RequestFactory().post("/", **meta))
    except TooMany:
        return False
    return True


def allowed_by_allauth():
    return ratelimit.consume(RequestFactory().post("/"), action="signup")


def in_threads(attempt, passed):
    with ThreadPoolExecutor(4) as threads:
        passed.put(sum(threads.map(lambda _: attempt(), range(40))))


@pytest.mark.parametrize("attempt", [partial(allowed, 100), allowed_by_allauth], ids=["ours", "allauth"])
def test_threads_of_several_processes_get_exactly_the_limit_between_them(attempt, settings, monkeypatch):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "100/m/ip"}
    monkeypatch.setattr("allauth.core.internal.ratelimit.CACHE_LOCK_WAIT_TIMEOUT", 30)  # for a busy machine
    forking = multiprocessing.get_context("fork")
    passed = forking.Queue()
    processes = [forking.Process(target=in_threads, args=(attempt, passed)) for _ in range(3)]
    for process in processes:
        process.start()
    assert sum(passed.get(timeout=60) for _ in processes) == 100
    for process in processes:
        process.join()


@pytest.mark.parametrize("redis_is_away", [False, True])
def test_no_number_of_other_counts_evicts_a_live_one(redis_is_away, settings, monkeypatch):
    if redis_is_away:
        monkeypatch.setattr("solitaire_site.ops.cache.ForgivingRedisCache.away_until", 0)
        away = {
            "BACKEND": "solitaire_site.ops.cache.ForgivingRedisCache",
            "LOCATION": f"redis://127.0.0.1:{free_port()}",
        }
        settings.CACHES = {"default": away}
    keys = [f"count-{number}" for number in range(2100)]
    assert all(cache.add(key, 1, 60) for key in keys)
    assert len(cache.get_many(keys)) == len(keys)


def test_counting_does_not_prolong_a_count_and_expired_files_are_deleted(settings, tmp_path):
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": str(tmp_path)}}
    for number in range(50):
        cache.add(f"old-{number}", 1, 60)
    with later(59):
        assert cache.incr("old-0") == 2
    with later(61):
        assert cache.get("old-0") is None
    with later(400):
        for number in range(50):
            cache.add(f"old-{number}", 1, 60)
    with later(800):
        for number in range(1500):  # some fall under each lock
            cache.delete(f"new-{number}")
    assert len(list(tmp_path.glob("*.djcache"))) == 0


@pytest.mark.parametrize(
    "spellings",
    [
        ["192.0.2.7", "::ffff:192.0.2.7", "::FFFF:c000:207", "192.0.2.7:4000", "2002:c000:207:5::1"],
        ["2001:db8::1", "2001:DB8:0:0:ffff::2", "[2001:db8::3]:4000", "2001:db8::1%eth0", "198.51.100.1, 2001:db8::9"],
    ],
)
def test_an_address_has_one_count_however_it_is_written(spellings, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert [allowed(1, HTTP_X_FORWARDED_FOR=each) for each in spellings] == [True] + [False] * 4
    assert all(allowed(1, HTTP_X_FORWARDED_FOR=other) for other in ("::ffff:192.0.2.8", "::ffff:192.0.2.9"))


@pytest.mark.django_db
def test_wrong_passwords_are_counted_together_for_every_host_and_former_name():
    account = User.objects.create_user("rude", PASSWORD)
    account.username = "polite"
    account.save()
    tries = [
        (name, host)
        for name in ("rude", "polite", "POLITE")
        for host in ("localhost", "LOCALHOST.", "localhost:443", "[::1]")
    ]
    statuses = [
        Client().post("/accounts/login/", {"login": name, "password": "wrong"}, headers={"Host": host}).status_code
        for name, host in tries
    ]
    assert statuses == [200] * 10 + [429] * 2
