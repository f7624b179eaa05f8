"""The table answers before the server does."""

import time

import pytest
from playwright.sync_api import expect

from games.engine import STOCK, Move, legal_moves
from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.table import as_seen, line_of, position_after

either_hand = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["mouse", "touch"])


@either_hand
def test_moves_show_before_any_answer_and_go_together(visit, link, screen):
    table = visit(screen, base_url=link.url).open_deck("freecell")
    line = line_of("freecell")[:12]
    sent = set()
    table.page.on("request", lambda request: request.url.endswith("/act/") and sent.add(request.post_data_json["seq"]))
    link.holding = True
    for made, move in enumerate(line, 1):
        table.make(move)
        assert table.frames().piles() == as_seen(position_after("freecell", line[:made]))
    assert table.seq == 0
    link.holding = False
    assert table.settled().stored() == (12, as_seen(position_after("freecell", line)))
    assert len(sent) == 2


@either_hand
def test_five_quick_stock_taps_are_five_turns(visit, link, screen):
    table = visit(screen, base_url=link.url).open_deck("klondike-1")
    link.holding = True
    for _ in range(5):
        table.tap("s")
    expect(table.page.locator('[data-pile="w"] > [data-card="#"][data-turning]')).to_have_count(5)
    link.holding = False
    assert table.settled().piles() == as_seen(position_after("klondike-1", [STOCK] * 5))


def test_an_uncovered_card_starts_to_turn_and_then_shows_its_face(visit, link):
    line = line_of("spider-1")
    table = visit(PHONE, base_url=link.url).open_deck("spider-1")
    link.holding = True
    table.make(line[0])
    expect(table.card(line[0].source)).to_have_attribute("data-turning", "")
    link.holding = False
    assert table.settled().piles() == as_seen(position_after("spider-1", line[:1]))


@pytest.mark.parametrize(("variant", "taps"), [("klondike-1", 24), ("klondike-3", 8)])
def test_a_stock_that_has_been_through_once_shows_its_faces_at_once(visit, link, variant, taps):
    table = visit(base_url=link.url).open_deck(variant)
    table.play([STOCK] * taps)
    link.holding = True
    for again in range(1, 5):
        table.tap("s")
        assert table.piles() == as_seen(position_after(variant, [STOCK] * (taps + again)))
    link.holding = False


@either_hand
def test_a_drag_survives_an_answer(visit, link, screen):
    first, second = line_of("freecell")[:2]
    table = visit(screen, base_url=link.url).open_deck("freecell")
    link.holding = True
    table.make(first)
    table.press_at(table.card_spot(second.source, second.size))
    table.move_to((180, 400))
    link.holding = False
    expect(table.settled().page.locator(".lifted")).to_have_count(second.size)
    table.move_to(table.pile_spot(second.target))
    table.release()
    assert table.settled().stored() == (2, as_seen(position_after("freecell", [first, second])))


@either_hand
def test_a_drop_shown_on_trust_goes_back_when_refused(visit, link, screen):
    first = line_of("spider-1")[0]
    after = position_after("spider-1", [first])
    wrong = next(move for pile in ("t8", "t9") if (move := Move(pile, first.source)) not in legal_moves(after))
    table = visit(screen, base_url=link.url).open_deck("spider-1")
    link.holding = True
    table.make(first)
    table.drag(wrong)
    assert table.piles()[first.source].endswith(after[wrong.source][-1])
    link.holding = False
    assert table.settled().piles() == as_seen(after)
    expect(table.page.locator(".refusal")).to_contain_text("one rank higher")


def test_undo_shows_at_once(visit, link):
    line = line_of("klondike-1")[:3]
    table = visit(base_url=link.url).open_deck("klondike-1")
    table.play(line)
    link.holding = True
    table.control("undo").click()
    assert table.piles() == as_seen(position_after("klondike-1", line[:2]))
    link.holding = False


def test_a_stock_seen_in_part_shows_the_right_face_or_a_back(visit, link):
    table = visit(base_url=link.url).open_deck("klondike-1").skip_ahead([STOCK] * 22)
    link.holding = True
    for taps in range(23, 29):
        table.tap("s")
        waste = as_seen(position_after("klondike-1", [STOCK] * taps)).get("w", "").split()
        assert table.piles().get("w", "").split() == waste[:22] + ["#"] * len(waste[22:])
    link.holding = False


def test_a_double_click_plays_one_card(visit):
    table = visit(reduced_motion="reduce").open_deck("freecell")
    table.page.mouse.dblclick(*table.card_spot("t1"))
    assert table.settled().seq == 1


def test_a_double_tap_plays_one_card_and_a_later_tap_the_next(visit):
    table = visit(PHONE, reduced_motion="reduce").open_deck("freecell")
    (x, y), now = table.card_spot("t1"), time.time()
    for after, played in [(0, 1), (0.15, 1), (1, 2)]:
        table.touches("touchStart", (x + 20 * min(after, 0.2), y), timestamp=now + after)
        table.touches("touchEnd", timestamp=now + after + 0.05)
        assert table.settled().seq == played


def test_a_pile_dropped_beside_its_place_goes_back(visit):
    table = visit(PHONE, reduced_motion="reduce").open_deck("accordion").skip_ahead([STOCK] * 10)
    jumps = legal_moves(position_after("accordion", [STOCK] * 10))
    spots = [(table.card_spot(move.source), table.card_spot(move.target)) for move in jumps if move != STOCK]
    x, y = next(start for start, end in spots if start[1] == end[1] and start[0] - end[0] < 70)
    table.press_at((x, y))
    table.move_to((x - 14, y))
    table.release()
    assert table.frames().settled().seq == 10


def test_two_thumbs_on_the_stock_are_two_turns_and_a_resting_one_is_none(visit):
    table = visit(PHONE).open_deck("klondike-1")
    x, y = table.pile_spot("s")
    for second, turns in [((x, y + 20), 2), ((180, 500), 3)]:
        table.touches("touchStart", (x, y))
        table.touches("touchStart", (x, y), second)
        table.touches("touchEnd")
        assert table.settled().seq == turns
