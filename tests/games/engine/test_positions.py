import pytest

from games.engine import VARIANTS, Unreadable, read_position, read_start
from tests.games.engine.tables import spades_home, up, whole

HOME = {"hS": up("S", "J"), "hH": up("H"), "hD": up("D"), "hC": up("C")}


def test_stock_cards_lie_face_down_and_column_tops_face_up_however_written():
    position = whole("klondike-1", T1="#q♠", S="ks", w="", **HOME)
    assert position.written() == HOME | {"t1": "QS", "s": "#KS"}


def test_the_row_runs_in_number_order_whatever_order_it_is_written_in():
    pack = VARIANTS["accordion"].pack
    position = read_position(VARIANTS["accordion"], {f"p{place}": pack[place - 1] for place in range(52, 0, -1)})
    assert tuple(position[pile][0] for pile in position.named("p")) == pack


@pytest.mark.parametrize(
    ("variant", "piles", "cause"),
    [
        ("freecell", HOME | {"t1": "QS"}, "missing: KS"),
        ("freecell", HOME | {"t1": "QS KS #KS"}, "too many of: KS"),
        ("freecell", HOME | {"t9": "QS KS"}, "Pile “t9” is not one of c1"),
        ("freecell", HOME | {"t1": "QS", "T1": "KS"}, "Pile t1 is given twice"),
        ("freecell", HOME | {"c1": "QS KS"}, "Cell c1 holds more than one card"),
        ("klondike-1", HOME | {"w": "#QS KS"}, "Pile w cannot hold a face-down card"),
        ("klondike-1", HOME | {"hS": up("S", "J") + " KS QS"}, "Home hS is not its suit in order"),
        ("klondike-1", HOME | {"t1": "QS KS", "hH": up("D"), "hD": up("H")}, "Home hH is not its suit in order"),
        ("spider-1", spades_home(7) | {"h8": up("S", "Q"), "t1": "KS"}, "Home h8 is not its suit in order"),
        ("accordion", {"p1": up("S"), "p3": up("H"), "s": f"{up('D')} {up('C')}"}, "“p3” is not one of s p1 p2"),
    ],
)
def test_a_bad_position_names_the_cause(variant, piles, cause):
    with pytest.raises(Unreadable, match=cause):
        whole(variant, **piles)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"deck": "AS"}, "“variant” is missing"),
        ({"variant": "spider-3"}, "no variant “spider-3”. Choose from klondike-1"),
        ({"variant": "freecell"}, "Give either"),
        ({"variant": "freecell", "deck": "AS", "piles": {}}, "Give either"),
        ({"variant": "freecell", "deck": ["AS"]}, "Give either"),
        ({"variant": "freecell", "piles": {"t1": ["AS"]}}, "Give either"),
    ],
)
def test_a_start_needs_a_variant_and_either_a_deck_or_piles(question, cause):
    with pytest.raises(Unreadable, match=cause):
        read_start(question)
