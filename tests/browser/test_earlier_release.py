"""Moves that wait in a browser under release 4bfdfdf arrive. `tests/releases/record_browser.py` made the record."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.test_offline_deals import stored
from tests.servers import ROOT, SiteWithClock

RECORD = (ROOT / "tests/releases/4bfdfdf-browser.json").read_text("utf-8")
RESTORE = """(record) => new Promise((resolve) => {
    for (const [key, value] of Object.entries(record.localStorage)) localStorage.setItem(key, value);
    const request = indexedDB.open("solitaire");
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("values");
        for (const [key, value] of Object.entries(record.indexedDB)) store.put(value, key);
    };
    request.onsuccess = () => resolve(request.result.close());
})"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with SiteWithClock(tmp_path_factory.mktemp("site")).store_known_deals() as site:
        yield site.shelve_known_deals()


@pytest.fixture
def phone(visit):
    return visit(PHONE, reduced_motion="reduce")


@pytest.fixture
def games(phone):
    """Starts the recorded games again with no script, and gives the browser the record under their new ids."""
    page, record = phone.page, json.loads(RECORD)

    def cookie(name):
        return next(each["value"] for each in page.context.cookies() if each["name"] == name)

    def post(path, **fields):
        headers = {"X-CSRFToken": cookie("csrftoken")}
        return page.request.post(path, form=fields, headers=headers, fail_on_status_code=True)

    page.request.get("/")
    deals = post("/me/offline/deals/", variant="tripeaks", grade="easy", count=3).json()["deals"]
    ordinary = post("/play/klondike-1/today/").url
    post(f"{ordinary}act/", seq=0, actions=" ".join(record["games"]["ordinary"]["sent"]))

    played = [record["games"][kind]["id"] for kind in ("ordinary", "offline")]
    unplayed = set(re.findall(r"/table/([\w-]{36})/", " ".join(record["indexedDB"]))) - set(played)
    text = RECORD.replace(record["owner"], cookie("owner"))
    for old, url in zip([*played, *unplayed], [ordinary, *(deal["url"] for deal in deals)], strict=True):
        text = text.replace(old, url.split("/")[-2])
    page.goto("/robots.txt")
    page.evaluate(RESTORE, record := json.loads(text))
    return record["games"]


def test_any_page_sends_them(phone, games, site):
    phone.page.goto("/")
    expect(phone.page.locator("#news")).to_contain_text("2 games from this phone have arrived.")
    ordinary, offline = games["ordinary"], games["offline"]
    assert stored(site, offline["id"])[:2] == ["won", str(offline["seq"])]
    phone.page.goto(f"/table/{ordinary['id']}/")
    assert phone.ready().stored() == (ordinary["seq"], ordinary["piles"])
    site.manage("audit")


def test_an_ordinary_games_own_table_shows_and_sends_them(phone, games):
    game = games["ordinary"]
    phone.page.context.route("**/act/", lambda route: route.abort())
    phone.page.goto(f"/table/{game['id']}/")
    assert phone.ready().piles() == game["piles"]
    assert phone.stored()[0] == len(game["sent"])
    phone.page.context.unroute_all()
    assert phone.settled().stored() == (game["seq"], game["piles"])


def test_an_offline_deals_own_table_shows_and_sends_them(phone, games, site):
    game = games["offline"]
    phone.page.goto(f"/table/{game['id']}/")
    phone.ready().expect_won()
    expect(phone.page.locator(".cover")).to_contain_text("Replay")  # which only the server's result offers
    assert stored(site, game["id"])[:2] == ["won", str(game["seq"])]
