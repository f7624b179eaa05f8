import pytest

from tests.games.engine.tables import became, blocked, corner, down, refusal, row


@pytest.mark.parametrize(
    ("piles", "move"),
    [
        ({"hH": "AH", "t3": "3S"}, "t1-hH"),
        ({"t3": "3S"}, "t1-t3"),
        ({}, "t1-t2"),
        ({"c1": "KS", **blocked(2, 8)}, "t1-c2"),
    ],
)
def test_a_tap_tries_home_then_a_column_then_an_empty_column_then_a_cell(piles, move):
    assert became(corner("freecell", t1="9D 2H", **piles), "t1") == move


def test_a_tap_takes_the_run_along():
    assert became(corner("klondike-1", t1="#2C 8H 7C", t5="9S"), "t1x2") == "t1-t5x2"


def test_repeated_taps_visit_every_column_in_order_before_any_comes_again():
    table = corner("spider-2", t1="9H 8S", t2="9H", t3="", t4="9S", **blocked(5, 10))
    assert became(table, "t1 t4 t2 t3 t1 t4") == "t1-t4 t4-t2 t2-t3 t3-t1 t1-t4 t4-t2"


def test_a_tapped_king_visits_every_empty_column():
    table = corner("klondike-1", t1="KS", **blocked(4, 7))
    assert became(table, "t1 t2 t3") == "t1-t2 t2-t3 t3-t1"


@pytest.mark.parametrize("between", ["t5-t6", "t5", "t5-t6 undo"])
def test_another_action_between_taps_starts_the_round_afresh(between):
    table = corner("spider-2", t1="9S 8S", t2="9S", t3="9H", t5="3H", t6="4H")
    assert became(table, f"t1 {between} t2").endswith("t2-t1")


def test_a_card_uncovered_by_a_finished_suit_starts_its_own_round():
    table = corner("spider-2", t1="#8S " + down("H", "2"), t2="9S AH", t3="9H")
    assert became(table, "t2 t1") == "t2-t1 t1-t2"


@pytest.mark.parametrize(("tops", "move"), [("5S 9D 5H 5D", "p4-p3"), ("5S 9C 9D 5D", "p4-p1")])
@pytest.mark.parametrize("stock", ["", "#2C #KH", "#9S #5C"])
def test_accordion_takes_the_jump_that_opens_more_whatever_the_stock_hides(tops, move, stock):
    assert became(row(tops, stock), "p4") == move


def test_a_tap_with_nowhere_to_go_is_refused():
    assert refusal(corner("klondike-1", t1="9S"), "t1") == "That card has nowhere to go."


def test_a_tapped_run_that_lacks_room_says_so():
    table = corner("freecell", t1="TS", t2="9H 8C 7D", c1="KS", c2="KH", c3="KD", **blocked(3, 8))
    assert refusal(table, "t2x3") == "That run has 3 cards, but there is room to move only 2."


def test_a_tap_does_not_carry_a_card_from_cell_to_cell():
    position = corner("freecell", c1="2H", **blocked(1, 8))
    assert "nowhere to go" in refusal(position, "c1")
    assert became(position, "c1-c2") == "c1-c2"
