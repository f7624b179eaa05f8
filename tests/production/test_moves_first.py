"""Slow requests hold up only their own kind. benchmarks/moves_first.py has the times."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.http_player import PASSWORD, HttpPlayer
from tests.openid_provider import Provider
from tests.servers import Site, wait_for
from tests.won_deals import WON_DEALS

LINE = WON_DEALS["freecell"]["line"].split()
CROWD = 40
SLOW_REQUESTS = {
    "signing up": ("/accounts/signup/", lambda number: {"username": f"pupil {number}", "password1": PASSWORD}),
    "signing in": ("/accounts/login/", lambda number: {"login": f"nobody {number}", "password": PASSWORD}),
    "recovering": ("/accounts/password/recover/", lambda _: {"login": "a", "code": "1", "password1": PASSWORD}),
    "keeping deals": ("/me/offline/deals/", lambda _: {"variant": "freecell", "count": 2}),
    "starting games": ("/play/freecell/new/", lambda _: {}),
}


@pytest.fixture(scope="module")
def google():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def site(tmp_path_factory, google):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.production.stalling_settings"}
    with Site(tmp_path_factory.mktemp("site"), **settings, **google.environment).store_known_deals() as site:
        yield site


@pytest.fixture
def player(site):
    player = HttpPlayer(site.port)
    player.connection.timeout = 20
    player.start("freecell", "today")
    return player


def visitors(site):
    crowd = [HttpPlayer(site.port) for _ in range(CROWD)]
    for visitor in crowd:
        visitor.request("/accounts/login/")
    return crowd


@contextlib.contextmanager
def stalled(site, path):
    """Requests for this path stop on their thread, as if their work had no end."""
    (site.data / "stalled").unlink(missing_ok=True)
    (site.data / "stall").write_text(path)
    try:
        yield
    finally:
        (site.data / "stall").write_text("")


def plays(player):
    return [player.act(move).data("seq") for move in LINE[:5]] == list("12345")


@pytest.mark.parametrize("doing", SLOW_REQUESTS)
def test_moves_are_answered_while_forty_others_wait(site, player, doing):
    path, fields = SLOW_REQUESTS[doing]
    crowd = visitors(site)
    with ThreadPoolExecutor(CROWD) as threads:
        with stalled(site, path):
            waiting = [threads.submit(each.request, path, fields(number)) for number, each in enumerate(crowd)]
            wait_for((site.data / "stalled").exists, "the first of them to begin")
            assert plays(player)
            assert doing == "starting games" or player.request("/").status == 200
            assert not any(each.done() for each in waiting)
        assert max(each.result().status for each in waiting) < 500


def test_while_google_hangs_only_those_who_chose_it_wait(site, player, google):
    google.person = {"sub": "1"}
    crowd = visitors(site)
    with ThreadPoolExecutor(CROWD) as threads:

        def hold_up(requests, name):
            google.asked.clear()
            google.answering.clear()
            try:
                waiting = [threads.submit(each.request, *sent) for each, sent in zip(crowd, requests, strict=True)]
                wait_for(lambda: google.asked, "Google to be asked")
                assert player.act(LINE[player.seq]).status == 200
                assert HttpPlayer(site.port).sign_up(name).request("/").status == 200
                assert not any(each.done() for each in waiting)
            finally:
                google.answering.set()
            return [each.result().location for each in waiting]

        at_google = hold_up([("/accounts/google/login/", {})] * CROWD, "सीता")
        ways_back = [(google.way_back(address).removeprefix(site.url),) for address in at_google]
        assert set(hold_up(ways_back, "गीता")) == {"/accounts/google/name/"}


def test_pages_are_still_answered_while_a_move_is_stuck(site, player):
    with ThreadPoolExecutor() as threads:
        with stalled(site, f"{player.url}act/"):
            move = threads.submit(player.act, LINE[0])
            wait_for((site.data / "stalled").exists, "the move to begin")
            assert HttpPlayer(site.port).request("/").status == 200
        assert move.result().status == 200
