"""What holds for every page that a visitor can look at."""

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from games.engine import GAMES, VARIANTS
from tests.players import AT_NOON, TODAY, Player, winner

pytestmark = AT_NOON
PAGES = [
    "/",
    "/archive/",
    "/me/",
    "/friends/",
    "/accounts/preferences/",
    "/leaderboard/freecell/week/",
    "/leaderboard/freecell/all-time/",
    "/leaderboard/",
    f"/leaderboard/freecell/{TODAY}/",
    *(f"/leaderboard/{variant}/" for variant in VARIANTS),
    *(f"/games/{game}/{page}" for game in GAMES for page in ("", "rules/")),
    *(f"/accounts/{form}/" for form in ("signup", "login", "password/reset")),
]


def test_the_health_check_sets_no_cookie():
    page = Player().get("/healthz")
    assert (page.status, list(page.response.cookies)) == (200, [])


@pytest.mark.parametrize("path", PAGES)
def test_looking_stores_nothing_and_a_page_with_a_form_sets_the_csrf_cookie(path):
    with CaptureQueriesContext(connection) as queries:
        page = Player().get(path)
    assert page.status == 200
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
    assert "sessionid" not in page.response.cookies
    assert "csrftoken" in page.response.cookies or not page.root.having("method", "post")


@pytest.mark.parametrize("path", ["/", "/healthz", "/leaderboard/", "/leaderboard/freecell/", "/games/spider/"])
def test_a_page_takes_no_post(path):
    assert Player().post(path).status == 405


def test_every_link_leads_to_a_page():
    player, seen, waiting = winner("quick"), set(), ["/"]
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            page = player.get(path)
            assert page.status in (200, 302), path
            waiting += [link for link in page.links if link.startswith("/")]
    assert {player.url, "/games/accordion/rules/", "/accounts/password/change/"} <= seen


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_links_to_its_rules_and_to_another_game(game):
    links = Player().get(f"/games/{game}/").links
    assert f"/games/{game}/rules/" in links
    assert any(f"/games/{other}/" in links for other in GAMES if other != game)


def test_health_fails_when_the_database_does():
    def refuse(*args):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert Player().get("/healthz").status == 503
