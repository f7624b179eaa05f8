"""With no connection, the page that stands in keeps the player's language and theme."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.servers import wait_for

KEPT = 'async () => (await caches.keys()).length === 1 && (await caches.match("/offline/"))?.text()'


def test_the_switch_works_offline_and_lasts(visit, link):
    page = visit(PHONE, base_url=link.url).page
    page.goto("/games/spider/?setting=spider-2")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    link.down = True
    page.reload()
    for switch, heading in [("नेपाली", "अहिले इन्टरनेट छैन"), ("English", "No connection"), ("नेपाली", "अहिले")]:
        page.wait_for_load_state()
        page.get_by_role("link", name=switch).tap()
        expect(page.get_by_role("heading")).to_contain_text(heading)
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("अहिले इन्टरनेट छैन")
    link.down = False
    expect(page.locator("h1")).to_have_text("स्पाइडर", timeout=15_000)
    assert page.url.endswith("/games/spider/?setting=spider-2")


@pytest.mark.parametrize("chosen_offline", [False, True])
def test_a_theme_chosen_just_before_is_kept(visit, link, chosen_offline):
    page = visit(PHONE, base_url=link.url).page
    page.goto("/accounts/preferences/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    link.down = chosen_offline
    page.get_by_text("Dark", exact=True).tap()
    if not chosen_offline:
        wait_for(lambda: 'media="all"' in (page.evaluate(KEPT) or ""), "the dark page to be kept", 15)
    link.down = True
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("No connection just now")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
