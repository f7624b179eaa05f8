"""Choosing two cards in Pyramid."""

from playwright.sync_api import expect

from games.engine.cards import PACK
from tests.browser.chromium import PHONE

_BOTTOM_ROW = ["9H", "4S", "5C", "KD", "8D", "2H", "2S"]
_OTHERS = [card for card in PACK if card not in _BOTTOM_ROW]
DECK = " ".join(_OTHERS[:21] + _BOTTOM_ROW + _OTHERS[21:])


def test_a_card_is_chosen_let_go_and_replaced_until_a_pair_is_found(visit):
    table = visit(PHONE, reduced_motion="reduce").open_deck("pyramid", DECK)
    held = table.page.locator(".held")
    table.tap("y22")
    expect(held).to_have_attribute("data-card", "9H")
    table.tap("y22")
    expect(held).to_have_count(0)
    table.tap("y22")
    table.tap("y24")
    expect(held).to_have_attribute("data-card", "5C")
    assert table.settled().seq == 0
    expect(table.page.locator(".refusal")).to_contain_text("13")
    table.tap("y26")
    assert table.settled().piles()["h"] == "5C 8D"
    expect(held).to_have_count(0)


def test_a_king_goes_at_once_and_a_covered_card_is_refused(visit):
    table = visit(PHONE, reduced_motion="reduce").open_deck("pyramid", DECK)
    table.tap("y22")
    table.tap("y25")
    assert table.settled().piles()["h"] == "KD"
    table.tap("y1")
    expect(table.page.locator(".notice")).to_have_text("That card is still covered.")
    expect(table.page.locator(".held")).to_have_count(0)


def test_pairs_are_taken_with_no_connection(visit):
    table = visit(PHONE, reduced_motion="reduce").open_deck("pyramid", DECK)
    table.page.context.set_offline(True)
    table.tap("y22")
    table.tap("y23")
    assert table.piles()["h"] == "9H 4S"
    assert table.pile("y16").get_attribute("data-covered") is None
    table.page.context.set_offline(False)
    assert table.settled().stored()[0] == 1
