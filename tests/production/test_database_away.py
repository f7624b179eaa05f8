"""PostgreSQL is frozen, restarted, read-only, locked or slow, with and without PgBouncer in front."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from solitaire_site.ops.request_kinds import THREADS, Kind
from tests.http_player import HttpPlayer
from tests.servers import Site, wait_for
from tests.stack import PgBouncer, Stack
from tests.won_deals import WON_DEALS

LINE = WON_DEALS["freecell"]["line"].split()


@pytest.fixture(scope="module")
def stack(postgres, tmp_path_factory):
    with Stack(postgres, tmp_path_factory.mktemp("stack")) as stack:
        stack.site.store_known_deals()
        yield stack


@pytest.fixture(scope="module")
def direct(stack):
    return stack.web()


@pytest.fixture(scope="module")
def bounced(stack, tmp_path_factory):
    with PgBouncer(stack.postgres) as bouncer:
        env = stack.env | {"DATABASE_URL": bouncer.before(stack.database_url)}
        with Site(tmp_path_factory.mktemp("bounced"), **env) as site:
            yield site


def playing(site):
    player = HttpPlayer(site.port)
    player.start("freecell", "today")
    return player


def at_once(player, site, requests):
    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(lambda request: player.on(site.port).request(*request), requests))


def health(site):
    return HttpPlayer(site.port).request("/healthz").status


@pytest.mark.parametrize("route", ["direct", "bounced"])
def test_frozen_it_gives_503_and_those_in_the_queue_do_not_each_wait_for_it(stack, route, request):
    site = request.getfixturevalue(route)
    player = playing(site)
    stylesheet = "/static/" + player.request("/").html.split('="/static/')[1].split('"')[0]
    at_once(player, site, [("/",)] * 12)  # fills the pool with open connections
    move, form = (player.url + "act/", {"seq": 0, "actions": LINE[0]}), ("/play/freecell/new/", {"form_page": "/"})
    logged = len(site.log.read_text())
    with stack.postgres.frozen():
        *answers, static = at_once(player, site, [move, ("/",), ("/healthz",), form] * 15 + [(stylesheet,)])
    assert ({answer.status for answer in answers}, static.status) == ({503}, 200)
    waited = site.log.read_text()[logged:].count("OperationalError(")
    assert 0 < waited <= 2 * (THREADS[Kind.MOVE] + THREADS[Kind.PAGE])
    wait_for(lambda: health(site) == 200, "the site to recover")
    assert player.act(LINE[0]).data("seq") == "1"
    assert "Traceback" not in site.log.read_text()


def test_no_request_fails_for_connections_that_a_restart_closed(stack, direct):
    player = playing(direct)
    at_once(player, direct, [("/",)] * 12)
    stack.postgres.kill()
    stack.postgres.start()
    assert [player.act(move).status for move in LINE[:6]] == [200] * 6


@contextlib.contextmanager
def configured(postgres, name, value):
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute(f"alter system set {name} = {value}")
        try:
            connection.execute("select pg_reload_conf()")
            yield
        finally:
            connection.execute(f"alter system reset {name}")
            connection.execute("select pg_reload_conf()")


def test_read_only_it_gives_503(stack, direct):
    player = playing(direct)
    with configured(stack.postgres, "default_transaction_read_only", "on"):
        wait_for(lambda: health(direct) == 503, "/healthz to notice")
        assert player.act(LINE[0]).status == 503
    wait_for(lambda: health(direct) == 200, "the site to recover")


def test_slow_to_accept_it_is_waited_for_by_migrate_and_by_a_task(stack):
    pyramid = f"from games_dailydeal where variant = 'pyramid' and date = '{stack.day}'"
    with psycopg.connect(stack.database_url, autocommit=True) as watcher:
        watcher.execute(f"delete {pyramid}")
        with configured(stack.postgres, "pre_auth_delay", 2):
            worker = stack.worker()  # with no beat, its one task is to prepare the days as it starts
            try:
                assert "No migrations to apply" in stack.site.manage("migrate")
                wait_for(lambda: watcher.execute(f"select {pyramid}").rowcount, "the deal to be made again", 180)
            finally:
                worker.kill()
    assert "ERROR" not in worker.log.read_text()


def test_a_lock_held_for_good_gives_503_and_leaves_nothing_waiting_while_a_command_waits_on(stack, direct):
    player = playing(direct)
    with ThreadPoolExecutor() as threads:
        with stack.connect() as blocker:
            blocker.execute("lock table games_game in exclusive mode")
            # It begins to wait before the move does, so it outlasts the time that a request is given.
            command = threads.submit(direct.run, "Game.objects.filter(deck='').update(seq=0); print('done')")
            wait_for(stack.waiting_for_a_lock, "the command to wait")
            move = threads.submit(player.act, LINE[0])
            wait_for(lambda: health(direct) == 503, "/healthz to notice")
            assert move.result().status == 503
            wait_for(lambda: stack.waiting_for_a_lock() == 1, "the requests' statements to be dropped")
            assert not command.done()
        assert command.result() == "done"
    wait_for(lambda: health(direct) == 200, "the site to recover")


def test_play_export_and_audit_work_behind_pgbouncer(bounced):
    wait_for(lambda: health(bounced) == 200, "PgBouncer to reconnect")
    player = HttpPlayer(bounced.port).sign_up("सीता")
    player.start("freecell", "today")
    assert [player.act(move).status for move in LINE[:10]] == [200] * 10  # psycopg would prepare the sixth
    assert player.act(" ".join(LINE[10:])).data("status") == "won"
    assert {answer.status for answer in at_once(player, bounced, [("/leaderboard/",)] * 12)} == {200}
    assert len(json.loads(player.request("/accounts/export/", {}).html)["games"]) == 1
    bounced.manage("audit")
    assert bounced.run("print(len(list(User.objects.filter(username='सीता').iterator())))") == "1"
