"""What the site says of itself, to players, search engines and chat apps."""

import re
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.core import mail

from games.engine import GAMES
from leaderboards.models import Result
from tests.friends import challenge_of, circle_of, invite_to, lobby_of
from tests.players import AT_NOON, Player, winner

pytestmark = AT_NOON
SITE = "https://solitaire.example"


@pytest.fixture(autouse=True)
def _address(settings):
    settings.SITE_URL = SITE


def meta(page, name):
    found = page.root.having("name", name) + page.root.having("property", name)
    return found[0]["content"] if found else None


def listed():
    sitemap = ElementTree.fromstring(Player().get("/sitemap.xml").html)
    return [each.text for each in sitemap.iterfind("{*}url/{*}loc")]


def test_each_page_of_the_sitemap_is_its_own_with_its_twin():
    titles, descriptions = set(), set()
    for address in listed():
        page, english = Player().get(address.removeprefix(SITE)), address.replace("/ne/", "/")
        assert (page.status, meta(page, "robots")) == (200, None)
        assert page.root.tags("html")[0]["lang"] == ("en" if address == english else "ne")
        assert page.root.having("rel", "canonical")[0]["href"] == address
        twins = {link["hreflang"]: link["href"] for link in page.root.having("hreflang")}
        assert twins == {"en": english, "x-default": english, "ne": english.replace(SITE, f"{SITE}/ne")}
        titles.add(page.root.tags("title")[0].text), descriptions.add(meta(page, "description"))
    assert len(titles) == len(descriptions) == len(listed()) == 2 * (4 + 2 * len(GAMES))
    assert f"Sitemap: {SITE}/sitemap.xml" in Player().get("/robots.txt").html


def test_a_nepali_address_is_nepali_and_the_switch_leaves_it():
    player = Player()
    page = player.get("/ne/games/spider/")
    assert "/ne/games/spider/rules/" in page.links
    assert player.today().root.tags("html")[0]["lang"] == "ne"
    switch = page.root.having("class", "language")[0]["href"]
    assert player.poll(switch).response.url == "/games/spider/"
    assert player.get("/ne/").root.tags("html")[0]["lang"] == "ne"
    assert player.get("/").root.tags("html")[0]["lang"] == "en"
    assert (player.get("/ne").response.url, player.get("/ne/me/").status) == ("/ne/", 404)


def test_nothing_of_a_players_is_indexed_and_a_shared_link_shows_its_game():
    host = winner("host", variant="freecell")
    result = next(link for link in host.look().links if re.fullmatch("/result/[^/]+/", link))
    table, invitation = host.url, invite_to(host, circle_of(host, "Family"))
    shared = {result: "freecell", "/leaderboard/spider-2/": "spider", "/games/pyramid/rules/": "pyramid"}
    shared |= {challenge_of(host): "klondike", lobby_of(host): "klondike"}
    for path, game in shared.items():
        assert meta(Player().get(path), "og:image") == f"{SITE}/static/games/{game}/preview.jpg"
        assert finders.find(f"games/{game}/preview.jpg")
    assert meta(Player().get(invitation), "og:image") == f"{SITE}/static/icons/preview.png"
    pages = [*map(host.get, [table, "/me/", "/friends/"]), *map(Player().get, [invitation, *shared])]
    assert [meta(page, "robots") for page in pages].count("noindex") == len(pages) - 1  # the rules


def test_robots_may_fetch_the_pages_that_say_noindex():
    rules = RobotFileParser()
    rules.parse(Player().get("/robots.txt").html.splitlines())
    for path in ["/accounts/login/", "/accounts/signup/", "/archive/", "/leaderboard/"]:
        assert rules.can_fetch("*", path) and meta(Player().get(path), "robots") == "noindex"


def test_a_link_shared_in_nepali_opens_so_unless_its_reader_has_chosen():
    host = winner("host")
    won = host.url
    host.get("/language/ne/")
    pages = [won, "/", "/me/today/", circle_of(host), challenge_of(host), lobby_of(host)]
    pages.append(f"/result/{Result.objects.first().key}/?fbclid=x")
    for page in pages:
        link, stranger, english = host.poll(page).root.having("data-share")[0]["data-share"], Player(), Player()
        english.get("/language/en/")
        opened = [stranger.poll(link), stranger.get("/friends/"), english.poll(link)]
        assert [each.response["Content-Language"] for each in opened] == ["ne", "ne", "en"], page


def test_the_operator_names_the_site_and_themselves(settings):
    settings.SITE_NAMES, settings.OPERATOR = {"en": "Tash & Co", "ne": "तास घर"}, "<Example> Ltd"
    settings.CONTACT = "help@example.com"
    for path in ["/about/", "/privacy/", "/terms/"]:
        page = Player().get(path)
        assert "run by <Example> Ltd" in page.text and "mailto:help@example.com" in page.links
    (player := Player()).sign_up("Sita", email="sita@example.com")
    Player().post("/accounts/password/reset/", email="sita@example.com")
    texts = [player.get(path).text for path in ["/", "/offline/", "/me/today/", "/manifest.webmanifest"]]
    assert [text for text in [*texts, mail.outbox[0].subject] if "Tash & Co" not in text or "Solitaire" in text] == []
    assert Player().get("/ne/").root.tags("title")[0].text.endswith("तास घर")


@pytest.mark.parametrize(("contact", "is_link"), [("01-4400000", False), ("javascript:x", False), (SITE, True)])
def test_a_contact_is_a_link_only_if_it_is_an_address(settings, contact, is_link):
    settings.CONTACT = contact
    page = Player().get("/about/")
    assert (contact in page.text, contact in page.links) == (True, is_link)


def test_the_privacy_page_gives_the_times_that_are_kept_to(settings):
    assert "nightly" not in Player().get("/privacy/").text
    settings.BACKUPS_KEPT = 5
    assert re.findall(r"\d+", Player().get("/privacy/").root.tags("main")[0].text) == ["90", "365", "365", "5"]
