from collections import Counter

import pytest

from games.engine import VARIANTS, deal
from tests.games.engine.tables import after, blocked, corner, down, refusal, up

TEN = "#TH #9H #8H #7H #6H #5H #4H #3H #2H #AS"
TABLE = corner("spider-2", t1="9H", t2="#QS 8S 7S", t3="8S 7H", h1=up("S"))


@pytest.mark.parametrize(("suits", "copies"), [("S", 8), ("SH", 4), ("SHDC", 2)])
def test_the_pack_has_104_cards_in_the_settings_suits(suits, copies):
    pack = Counter(VARIANTS[f"spider-{len(suits)}"].pack)
    assert pack == {card: copies for suit in suits for card in up(suit).split()}


def test_deal_goes_a_row_at_a_time_and_leaves_fifty():
    variant = VARIANTS["spider-4"]
    position = deal(variant, variant.pack)
    assert [len(position[pile]) for pile in [*position.named("t"), "s"]] == [6] * 4 + [5] * 6 + [50]
    assert position.written()["t1"] == "#AS #JS #8H #5D #2C QC"
    dealt = after(position, "s")
    assert [dealt["t1"][-5:], dealt["t10"][-5:]] == ["QC 3S", "JC QS"]


def test_a_run_in_suit_goes_on_any_suit_or_an_empty_column():
    assert after(TABLE, "t2-t1x2") == TABLE.written() | {"t1": "9H 8S 7S", "t2": "QS"}
    assert after(TABLE, "t2-t9x2")["t9"] == "8S 7S"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t3-t1x2", "Only a run in one suit moves together."),
        ("t2-t1", "A card goes on any card one rank higher."),
        ("t1-h2", "A suit goes home by itself once it runs from king to ace."),
        ("h1-t9", "Nothing comes back from home."),
        ("s", "The stock is empty."),
    ],
)
def test_refusal_gives_its_reason(move, reason):
    assert refusal(TABLE, move) == reason


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        (blocked(1, 9) | {"t1": "2S AS"}, "Fill column 10 before dealing."),
        (blocked(3, 10) | {"t3": "3S 2S AS"}, "Fill columns 1, 2 before dealing."),
        (blocked(1, 9), "Column 10 must be filled before dealing, and too few cards are left."),
    ],
)
def test_a_refused_deal_names_the_columns_to_fill(columns, reason):
    assert refusal(corner("spider-4", s=TEN, **columns), "s") == reason


def test_a_whole_suit_leaves_for_the_first_empty_home_and_undo_brings_it_back():
    start = corner("spider-2", h1=up("S"), t1="#5S " + down("H", "2"), t2="AH")
    assert after(start, "t2-t1") == {"h1": up("S"), "h2": up("H"), "t1": "5S"}
    assert after(start, "t2-t1 undo") == start.written()


def test_king_to_ace_in_mixed_suits_stays():
    assert after(corner("spider-2", t1=down("H", "2"), t2="AS"), "t2-t1") == {"t1": down("H", "2") + " AS"}


def test_suits_completed_by_a_deal_leave_left_to_right():
    stock = TEN.replace("2H #AS", "AS #AH")
    piles = after(corner("spider-4", s=stock, t1=down("H", "2"), t2=down("S", "2"), **blocked(3, 10)), "s")
    assert [piles.get(pile) for pile in ("h1", "h2", "t1", "t2")] == [up("H"), up("S"), None, None]
