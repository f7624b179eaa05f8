"""Redo, Collect and lessons, in a browser."""

import pytest
from playwright.sync_api import expect

from games.engine import STOCK, read_actions
from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.table import as_seen, before_finish, line_of, position_after, violations
from tests.games.play.test_chores import dead_end


def after(actions, variant="klondike-1"):
    return as_seen(position_after(variant, read_actions(actions)))


def test_redo_collect_and_undo_past_the_stock_show_with_no_connection(visit):
    table = visit().open_deck("klondike-1")
    table.play(read_actions("t3-t2 s s s"))
    table.page.context.set_offline(True)
    table.page.keyboard.press("b")
    assert table.piles() == after("")
    for key in "r", "Control+y", "Control+Shift+Z":
        table.page.keyboard.press(key)
    assert table.piles() == after("t3-t2 s s")
    table.page.mouse.click(*table.pile_spot("t5"), button="right")
    assert table.piles()["hD"] == "AD"
    expect(table.control("redo")).to_have_attribute("aria-disabled", "true")
    table.page.context.set_offline(False)
    assert table.settled().stored()[1] == table.piles() == after("t3-t2 s s collect")


def test_after_a_reload_they_ask_the_server(visit):
    table = visit(PHONE).open_deck("klondike-1").skip_ahead(read_actions("s t3-t2 s s s undo"))
    table.control("redo").tap()
    assert table.settled().piles() == after("s t3-t2 s s s")
    table.press_at(table.spot('[data-control="undo"]'))
    table.page.wait_for_selector('[data-depth="1"]')
    table.release()
    assert table.frames().settled().piles() == after("s")


@pytest.mark.parametrize("variant", ["klondike-1", "freecell"])
def test_cards_that_follow_a_move_show_at_once_and_go_back_with_it(visit, variant):
    line = list(map(str, line_of(variant)))
    at = next(
        at
        for at in range(len(line))
        if after(" ".join(line[: at + 1]) + "*", variant) != after(" ".join(line[: at + 1]), variant)
    )
    table = visit().open_deck(variant).skip_ahead(line[:at])
    table.page.evaluate("document.querySelector('#preferences [name=auto_collect]').click()")
    before = table.piles()
    table.page.context.set_offline(True)
    table.make(line_of(variant)[at])
    assert [pile for pile in table.piles() if pile[0] == "h" and table.piles()[pile] != before.get(pile)]
    table.page.context.set_offline(False)
    assert table.settled().piles() == after(" ".join(line[: at + 1]) + "*", variant)
    table.control("undo").click()
    assert table.settled().piles() == before


def test_the_offer_is_made_once_and_then_the_game_finishes_by_itself(visit):
    line = before_finish("klondike-1")
    table = visit(PHONE).open_deck("klondike-1").skip_ahead(line[:-1])
    assert violations(table.page) == []
    table.page.get_by_role("button", name="Yes").tap()
    expect(table.page.locator(".tip")).to_be_empty()
    table.play(line[-1:])
    table.expect_won()
    assert table.open_deck("freecell").page.locator("[data-offer-at]").count() == 0


def test_a_lesson_points_at_each_kind_of_move_and_then_ends(visit):
    table = visit(PHONE).open_today("klondike-1")
    said = []
    while table.page.locator(".tip [data-teaches]").count() and len(said) < 20:
        said.append(table.page.get_attribute(".tip p", "data-teaches"))
        lit = table.page.locator(".taught")
        table.tap_at(table.spot(".taught")) if lit.count() else table.tap("s")
        table.frames().settled()
    assert (set(said), len(said) < 20) == ({"column", "home", "stock"}, True)


def test_a_skipped_lesson_stays_away(visit):
    table = visit(PHONE).open_today("spider-1")
    with table.page.expect_response("**/tip/"):
        table.page.get_by_role("button", name="Skip").tap()
    assert table.page.locator(".tip p, .taught").count() == 0
    table.page.reload()
    assert table.ready().page.locator(".tip p").count() == 0


def test_a_dead_end_stays_announced_while_the_stock_turns_and_its_undo_leads_out(visit):
    deck, line = dead_end()
    table = visit(PHONE).open_deck("klondike-3", deck).skip_ahead([*line, *["s"] * 9])
    table.page.context.set_offline(True)
    table.tap("s")
    assert table.frames().page.locator("#table[data-stuck] .offer button").count() == 5
    table.page.context.set_offline(False)
    table.settled().page.locator(".offer .primary").tap()
    last_move = max(at for at, move in enumerate(line) if move != "s")
    expect(table.table).to_have_attribute("data-depth", str(last_move))


def test_marks_and_the_tally_show_ahead_of_the_server(visit):
    def marks():
        table.piles()
        cards = "[...document.querySelectorAll('[data-last]')].map((card) => card.dataset.card)"
        return table.page.evaluate(cards), table.page.inner_text(".tally b")

    table = visit().open_deck("accordion").skip_ahead(["s"] * 39)
    table.page.context.set_offline(True)
    move = next(move for move in line_of("accordion") if move != STOCK)
    table.make(move)
    ahead = marks()
    table.page.context.set_offline(False)
    table.settled()
    assert marks() == ahead == ([table.card(move.target).get_attribute("data-card")], "51")


@pytest.mark.parametrize(("screen", "courts"), [(PHONE, False), (DESKTOP, True)])
def test_only_wide_screens_load_the_courts(visit, screen, courts):
    table, asked = visit(screen), []
    table.page.on("response", lambda response: "/courts/" in response.url and asked.append(response.status))
    table.open_deck("freecell").page.wait_for_load_state("networkidle")
    assert asked == [200] * 12 * courts
