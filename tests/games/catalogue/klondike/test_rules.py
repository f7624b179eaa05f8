import pytest

from games.engine import VARIANTS, deal
from tests.games.engine.tables import after, corner, refusal

TABLE = corner(
    "klondike-1", t1="9S", t2="#QD 8H 7C", t3="8D", t4="#4C KH QS", t5="3S 2H", t6="2C", hH="AH", w="6D 6H", s="#5C"
)


def test_deal_goes_a_row_at_a_time_and_the_stock_turns_in_deck_order():
    variant = VARIANTS["klondike-1"]
    position = deal(variant, variant.pack)
    piles = position.written()
    assert [piles["t1"], piles["t2"], piles["t3"]] == ["AS", "#2S 8S", "#3S #9S AH"]
    assert piles["t7"] == "#7S #KS #5H #9H #QH #AD 2D"
    assert len(position["s"]) == 24
    assert after(position, "s s")["w"] == "3D 4D"


@pytest.mark.parametrize(
    ("move", "changed"),
    [
        ("t2-t1x2", {"t1": "9S 8H 7C", "t2": "QD"}),
        ("t2-t3", {"t2": "#QD 8H", "t3": "8D 7C"}),
        ("t4-t7x2", {"t4": "4C", "t7": "KH QS"}),
        ("t5-hH", {"t5": "3S", "hH": "AH 2H"}),
        ("w-t2", {"w": "6D", "t2": "#QD 8H 7C 6H"}),
        ("hH-t6", {"hH": None, "t6": "2C AH"}),
    ],
    ids=["run and turn up", "part of a run", "king to a gap", "home", "from the waste", "back from home"],
)
def test_cards_move(move, changed):
    assert after(TABLE, move) == {pile: cards for pile, cards in (TABLE.written() | changed).items() if cards}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t2-t1", "A card goes on one of the other colour, one rank higher."),
        ("t1-t7", "Only a king can fill an empty column."),
        ("t6-hH", "Home builds up by suit, starting with the ace."),
        ("t6-hC", "Home builds up by suit, starting with the ace."),
        ("t5-hHx2", "Only one card at a time can go there."),
        ("t2-t4x3", "Face-down cards cannot be moved."),
        ("t2-t4x4", "That column does not have so many cards."),
        ("w-t2x2", "Only the top card can be played."),
        ("s-t1", "Stock cards cannot be moved. Tap the stock."),
        ("t1-w", "Cards cannot be put on the stock or the waste."),
        ("t1-s", "Cards cannot be put on the stock or the waste."),
        ("t7-t1", "There is no card there."),
        ("t1-t1", "The card is there already."),
        ("t1-c1", "There is no pile c1 on this table."),
        ("t8", "There is no pile t8 on this table."),
        ("undo", "There is nothing to undo."),
    ],
)
def test_refusal_gives_its_reason(move, reason):
    assert refusal(TABLE, move) == reason


def test_the_same_colour_is_refused():
    assert "other colour" in refusal(corner("klondike-1", t1="8D", t2="7H"), "t2-t1")


def test_three_turn_one_by_one_then_fewer_then_the_waste_goes_back_unshuffled():
    start = corner("klondike-3", s="#2C #9D #5S #JH")
    assert after(start, "s") == {"s": "#2C", "w": "JH 5S 9D"}
    assert after(start, "s s") == {"w": "JH 5S 9D 2C"}
    assert after(start, "s s s " * 10) == start.written()


def test_an_empty_stock_and_waste_are_refused():
    assert refusal(corner("klondike-1", t1="9S"), "s") == "The stock and the waste are both empty."
