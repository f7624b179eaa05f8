"""Real processes fail while games are being played."""

import contextlib
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import time as time_of_day
from datetime import timedelta
from threading import Barrier

import pytest
from redis import Redis

from solitaire_site.ops.request_kinds import THREADS, Kind
from tests.crowd import Crowd
from tests.http_player import HttpPlayer
from tests.servers import wait_for
from tests.stack import Stack, children_of, let_pass, stopped
from tests.won_deals import WON_DEALS

LINE = WON_DEALS["freecell"]["line"].split()


def test_a_web_process_is_killed_mid_request(stack):
    killed, other = stack.web(), stack.web()
    player = HttpPlayer(killed.port)
    player.start("freecell", "today")
    with Crowd(stack, killed, other) as crowd, ThreadPoolExecutor() as threads:
        # The game's row has been written by the time that the log is, so this stops requests halfway.
        with stack.connect() as blocker:
            blocker.execute("lock table games_entry in exclusive mode")
            cut_off = threads.submit(player.act, LINE[0])
            wait_for(lambda: stack.waiting_for_a_lock() >= THREADS[Kind.MOVE], "requests to be halfway")
            killed.kill()
        assert isinstance(cut_off.exception(), OSError)
        player = player.on(other.port)
        assert [player.press("act", seq=0, actions=LINE[0]).data("seq") for _ in range(2)] == ["1", "1"]
        killed.start()
        crowd.play_on()
        other.kill()
    assert crowd.failures == {"no answer"}


def at_once(player, sites, requests):
    barrier = Barrier(len(requests))

    def send(number):
        twin = player.on(sites[number % len(sites)].port)
        barrier.wait()
        return twin.request(*requests[number], htmx=True)

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, range(len(requests))))


def test_twenty_requests_at_once_have_one_outcome(stack):
    sites = stack.web(), stack.web()
    player = HttpPlayer(sites[0].port).sign_up("सीता")
    with Crowd(stack, *sites) as crowd:
        starts = at_once(player, sites, [("/play/freecell/today/", {})] * 20)
        assert {answer.location for answer in starts} == {starts[0].location}
        player.url = starts[0].location
        act = player.url + "act/"

        same = at_once(player, sites, [(act, {"seq": 0, "actions": LINE[0]})] * 20)
        assert {(answer.status, answer.data("seq")) for answer in same} == {(200, "1")}

        player.press("act", seq=1, actions="undo")
        rivals = [(act, {"seq": 2, "actions": f"t{column}-c{cell}"}) for column in range(1, 6) for cell in range(1, 5)]
        assert Counter(answer.status for answer in at_once(player, sites, rivals)) == {200: 1, 409: 19}

        player.press("act", seq=3, actions="undo")
        player.act(" ".join(LINE[:-1]))
        stack.set_clock(time_of_day(12, 5))
        last = {"seq": player.seq, "actions": LINE[-1]}
        wins = at_once(player, sites, [(act, last), (act, last | {"actions": "finish"})] * 10)
        assert Counter((each.status, each.data("status")) for each in wins) == {(200, "won"): 10, (409, "won"): 10}
    mine = "where player_id = (select id from accounts_user where username = 'सीता')"
    for table in ["games_game", "leaderboards_result"]:
        assert stack.sql(f"select count(*) from {table} {mine}") == [(1,)]
    assert player.request("/leaderboard/freecell/").html.count("data-player=") == 1
    assert crowd.failures == set()


def wait_for_a_search(player):
    """The engine's own hint, which is the fallback, cannot see a win from a deal."""

    def is_searched_for():
        player.start("freecell")
        return player.consult().data("verdict") == "winnable"

    wait_for(is_searched_for, "a hint from the solver", 180, every=1)  # more often would meet the limit on games


@pytest.mark.parametrize("fault", ["stopped", "frozen"])
def test_redis_is_away(stack, fault):
    site = stack.web()
    stack.worker(), stack.beat()
    player = HttpPlayer(site.port).sign_up("राम")
    wait_for_a_search(player)
    with Crowd(stack, site) as crowd:
        stack.redis.kill() if fault == "stopped" else stack.redis.signal(signal.SIGSTOP)
        for _ in range(3):
            visitor = HttpPlayer(site.port)
            answers = [visitor.sign_in("राम"), visitor.request("/leaderboard/"), visitor.start("spider-4")]
            answers += [visitor.press("hint"), visitor.request("/healthz")]
            assert [answer.status for answer in answers] == [302, 200, 200, 200, 200]
            assert answers[3].data("verdict") == "unknown"
            crowd.play_on(80)
        stack.redis.start() if fault == "stopped" else stack.redis.signal(signal.SIGCONT)
        wait_for_a_search(player)
    assert crowd.failures == set()


def test_a_short_stall_of_redis_as_a_search_begins_holds_up_no_later_one(stack):
    site, worker = stack.web(), stack.worker()
    player = HttpPlayer(site.port)
    wait_for_a_search(player)

    def ask_for_a_rewind():
        player.start("freecell", deck=WON_DEALS["freecell"]["deck"])
        player.act(LINE[0])
        assert player.press("rewind").data("verdict") == "thinking"

    def wait_for_the_rewind():
        wait_for(lambda: player.look().data("verdict") == "winnable", "the rewind", every=0.15)

    with contextlib.ExitStack() as stalled, Redis.from_url(stack.redis.url) as broker:
        with stopped(children_of(worker.process.pid)):  # so that the task begins just as Redis stalls
            ask_for_a_rewind()
            wait_for(lambda: not broker.llen("searches"), "the worker to take the message")
            stalled.enter_context(stopped([stack.redis.process.pid]))
        wait_for(lambda: "Redis does not answer" in worker.log.read_text(), "the cache to give up")
    wait_for_the_rewind()
    wait_for_a_search(player)
    ask_for_a_rewind()
    wait_for_the_rewind()


@pytest.mark.parametrize("replaced", [False, True])
def test_a_worker_is_killed_mid_search(stack, replaced):
    site, worker = stack.web(), stack.worker()
    player = HttpPlayer(site.port)
    wait_for_a_search(player)
    with Crowd(stack, site) as crowd:
        with stack.connect() as blocker:
            blocker.execute("lock table games_storedhint in exclusive mode")  # it cannot store what it finds
            player.start("freecell")
            assert player.press("hint").data("verdict") == "thinking"
            wait_for(stack.waiting_for_a_lock, "the search")
            worker.kill()
        if replaced:
            worker.start()
            let_pass(site, 20)  # with a worker alive, the page waits until the dead one's claim runs out
        wait_for(lambda: player.look().data("verdict") != "thinking", "an answer", every=0.3)
        assert player.look().data("verdict") in ("winnable", "unknown")
        if replaced:
            wait_for_a_search(player)
    assert crowd.failures == set()


def test_two_beats_and_then_none_over_midnight(postgres, tmp_path):
    def deals():
        return stack.sql("select date, variant, seed from games_dailydeal order by 1, 2")

    with Stack(postgres, tmp_path, DJANGO_SETTINGS_MODULE="tests.production.stored_deals_settings") as stack:
        stack.site.store_known_deals(days=2)  # so that the crowd can play; the rest of the week is the workers'
        site, beats = stack.web(), [stack.beat(), stack.beat()]
        stack.worker(), stack.worker()
        with Crowd(stack, site) as crowd:
            wait_for(lambda: len(deals()) == 8 * len(WON_DEALS), "a week of deals", 400, every=1)
            week = deals()
            for beat in beats:
                beat.kill()
            stack.sql("update games_dailydeal set coached = true returning id")  # or that would come first
            stack.set_clock(time_of_day.max)
            player = HttpPlayer(site.port)
            player.start("spider-4", "today")
            ranked = "select date, kind from games_game join games_dailydeal d on d.id = daily_id where d.variant = %s"
            assert stack.sql(ranked, "spider-4") == [(stack.day + timedelta(days=1), "daily")]
            for beat in beats:
                beat.start()
            wait_for(lambda: len(deals()) == 9 * len(WON_DEALS), "the week to be made up", 200, every=1)
        assert deals()[: len(week)] == week
        assert len({(day, variant) for day, variant, _ in deals()}) == 9 * len(WON_DEALS)
        assert crowd.failures == set()


def test_postgresql_is_restarted(stack):
    site = stack.web()
    stack.worker(), stack.beat()
    player = HttpPlayer(site.port).sign_up("quick")
    player.start("freecell", "today")
    with Crowd(stack, site) as crowd:
        stack.postgres.kill()
        try:
            for answer in [player.request("/"), player.act(LINE[0])]:
                assert (answer.status, "Your games are saved" in answer.html) == (503, True)
            assert player.request("/healthz").status == 503
        finally:
            stack.postgres.start()
        crowd.play_on()
        assert player.act(LINE[0]).data("seq") == "1"
        wait_for_a_search(player)
    assert crowd.failures == {503}
    assert "Traceback" not in site.log.read_text()
