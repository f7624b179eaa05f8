"""Every page opens for every sort of visitor in both languages, on a site that has every kind of game and result."""

import re
from html import unescape
from urllib.parse import urlsplit
from uuid import uuid4

from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.engine import VARIANTS
from games.models import Game
from leaderboards.models import Result
from tests.crawl.every_kind import build
from tests.players import AT_NOON, TODAY, Player, later

pytestmark = AT_NOON
LINK = re.compile(r'(?:href|hx-get|data-share|<form action|<form id="ask" action)="(?:http://testserver)?([/?][^"#]*)')
NOT_PAGES = ("/static/", "/language/")
OWN_PAGES = ("/table/", "/me/", "/race/", "/challenge/", "/circles/", "/friends/")
ASKED_FOR_BY_SCRIPTS = ["earlier/?depth=1", "later/?depth=0", "review/", "?ask=moves"]
# Each needs a secret from a mail or from Google, and has tests of its own.
UNREACHED = ("accounts/password/reset/key/", "accounts/confirm", "accounts/(?P<provider_id>")


def routes(patterns=None, before=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = before + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def takes_only_posts(route):
    samples = {"uuid": uuid4(), "int": 1, "variant": "freecell", "game": "freecell", "day": TODAY}
    path = re.sub(r"<(\w+):\w+>", lambda found: str(samples.get(found[1])), route)
    return Client().get(f"/{path}").status_code == 405


def crawl(player, language, starts, within=("/",)):
    """Gives the routes that answered. A page that a visitor is shown must lead to no error."""
    player.get(f"/language/{language}/")
    player.client.raise_request_exception, opened = True, set()
    waiting, seen = [(path, None) for path in starts], set()
    while waiting:
        path, source = waiting.pop()
        if path in seen or path.startswith(NOT_PAGES) or not path.startswith(within):
            continue
        seen.add(path)
        if len(seen) % 50 == 0:
            cache.clear()  # of the limits on rates
        response = player.client.get(path, headers={"HX-Request": "true"} if "seen=" in path else {})
        allowed = [200, 204, 302, 403, *([] if source else [404, 405])]
        allowed += [503] * (path == "/status")  # no worker runs
        assert response.status_code in allowed, f"{path}, from {source}"
        if response.status_code in (200, 204, 302):
            opened.add(response.resolver_match.route if path != "/healthz" else "")
        found = [response.url] if response.status_code == 302 else map(unescape, LINK.findall(response.text))
        for link in found:
            link = urlsplit(path).path + link if link.startswith("?") else link
            link = re.sub(r"\?next=.*", "", link).replace("seen=", "seen=stale")
            is_staffs = link.startswith("/admin/")
            if not is_staffs or ("?" not in link and not re.search(r"/\d\d+/", link)):  # a few rows, unsorted
                waiting.append((link, path))
    return opened


def own_pages(player):
    games = Game.objects.filter(player=Game.objects.get(pk=player.url.split("/")[2]).player)
    return [game.get_absolute_url() + rest for game in games for rest in ["", *ASKED_FOR_BY_SCRIPTS]]


def assert_the_site_has_every_kind():
    results = Result.objects.all()
    assert set(Game.objects.values_list("variant", flat=True)) == set(VARIANTS)
    assert set(Game.objects.values_list("kind", "status")) == {(kind, end) for kind in Game.Kind for end in Game.Status}
    kinds = [{"hinted": True}, {"doubt": "pace"}, {"ruling": "void"}, {"offline": True}, {"player__username": None}]
    assert [kind for kind in kinds if not results.filter(**kind)] == []
    assert {result.variant for result in results if result.listed and not result.won} == {"accordion", "aces-up"}


def test_every_page_opens_for_every_visitor_in_both_languages():
    site, opened = build(), set()
    assert_the_site_has_every_kind()
    plain = [f"/{route}" for route in routes() if re.fullmatch(r"[\w/.-]*", route) and "autocomplete" not in route]
    starts = [*plain, *site.links, *(f"/result/{key}/" for key in Result.objects.values_list("key", flat=True)[::3])]
    first, *others = site.accounts
    with later(15 * 60):
        for language in ("en", "ne"):
            for visitor in (Player(), site.suspended, site.staff):
                opened |= crawl(visitor, language, starts)
            for visitor in (site.guest, first):
                opened |= crawl(visitor, language, [*starts, *own_pages(visitor)])
            for visitor in others:
                opened |= crawl(visitor, language, [*starts, *own_pages(visitor)], OWN_PAGES)
        unopened = {route for route in routes() if route not in opened and not route.startswith(("admin/", *UNREACHED))}
        assert sorted(route for route in unopened if not takes_only_posts(route)) == ["language/<language>/", "status"]
        call_command("audit")
