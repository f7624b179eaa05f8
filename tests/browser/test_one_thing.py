"""Chains, the lesson on three cards, the place of the stock, and large text."""

import pytest
from playwright.sync_api import expect

from games.engine import STOCK
from tests.browser.chromium import PHONE
from tests.browser.table import line_of


def test_a_chain_grows_at_once_and_the_longest_is_told_at_the_end(visit):
    table = visit(PHONE).open_deck("tripeaks")
    page, line, chains = table.page, line_of("tripeaks"), [0]
    for move in line:
        chains.append(0 if move == STOCK else chains[-1] + 1)
    shown, first_tap = page.locator(".tally b"), line.index(STOCK)
    page.context.set_offline(True)
    table.make(line[0])
    expect(shown).to_have_text("1")
    page.context.set_offline(False)
    for made, move in enumerate(line[1 : first_tap + 1], 2):
        table.make(move)
        expect(shown).to_have_text(str(chains[made]))
    table.settled()
    page.reload()
    table.ready().control("undo").tap()
    expect(shown).to_have_text(str(chains[first_tap]))
    table.settled()
    table.skip_ahead(line[first_tap:])
    expect(page.locator(".cover")).to_contain_text(f"Longest chain: {max(chains)}")


def test_three_cards_are_explained_once_even_to_somebody_who_knows_one(visit):
    table = visit(PHONE).open_deck("klondike-1")
    table.skip_ahead(line_of("klondike-1")[:3])
    for count in (1, 0):
        table.open_deck("klondike-3").tap("s")
        table.settled()
        expect(table.page.get_by_text("Three cards turn at a time").locator("visible=true")).to_have_count(count)


@pytest.mark.parametrize(("variant", "pile"), [("klondike-3", "s"), ("aces-up", "s"), ("freecell", "c1")])
def test_the_stock_is_by_the_thumb_unless_the_player_prefers_it_above(visit, variant, pile):
    table = visit(PHONE).open_deck(variant)
    assert table.pile(pile).bounding_box()["y"] > 400
    table.page.goto("/accounts/preferences/")
    table.page.check("[name=stock_above]")
    table.page.get_by_role("button", name="Done").click()
    table.page.wait_for_selector("#lead")
    assert table.open_deck(variant).pile(pile).bounding_box()["y"] < 100


@pytest.mark.parametrize("language", ["en", "ne"])
def test_with_text_twice_as_large_no_page_is_wider_than_the_phone(visit, language):
    page = visit(PHONE, locale=language).sign_up(f"large {language}").page
    for path in [
        "",
        "leaderboard/",
        "leaderboard/season/",
        "me/",
        "games/spider/",
        "accounts/preferences/",
        "friends/",
    ]:
        page.goto(f"/{path}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
