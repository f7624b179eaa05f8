import pytest

from games.engine import (
    STOCK,
    VARIANTS,
    Move,
    Unreadable,
    Verdict,
    advise,
    deal,
    is_won,
    legal_moves,
    make_move,
    read_deck,
    read_position,
)
from games.engine.cards import PACK
from games.engine.play import Step
from games.render.game_words import move_name
from games.render.narration import narrate
from tests.games.engine.tables import after, became, corner, played, refusal


def legal(position):
    return sorted(map(str, legal_moves(position)))


def said(position, move):
    return narrate(Step(position, move, make_move(position, move)))


def table(**piles):
    return corner("pyramid", y1="2C", **piles)


def test_the_deal_is_face_up_but_for_the_stock_below_its_top():
    piles = deal(VARIANTS["pyramid"], PACK).piles
    assert [piles[f"y{number}"] for number in range(1, 29)] == [(card,) for card in PACK[:28]]
    assert piles["s"] == (*("#" + card for card in PACK[:28:-1]), PACK[28])


def test_a_pair_is_listed_once_and_taken_either_way_with_its_source_first():
    position = table(y22="9H", y25="4S", s="4D", w="9C")
    assert legal(position) == ["s", "s-w", "y22-s", "y22-y25", "y25-w"]
    assert after(position, "y25-y22")["h"] == "4S 9H"
    assert after(position, "w-s")["h"] == "9C 4D"


@pytest.mark.parametrize(
    ("above", "below"), [("y16", "y22"), ("y16", "y23"), ("y21", "y28"), ("y2", "y5"), ("y6", "y10")]
)
def test_a_card_does_not_pair_with_one_that_it_covers(above, below):
    assert refusal(table(**{above: "9H", below: "4S"}), f"{below}-{above}") == "That card is still covered."


def test_a_tap_sends_a_king_home_and_finds_no_pair():
    position = table(y22="KH", y23="9H", y24="4S")
    assert became(position, "y22") == "y22-h"
    assert refusal(position, "y23") == "Choose a free card that adds up to 13 with this one."
    assert refusal(position, "y23-h") == "Only a king goes home alone."


def test_the_stock_comes_round_in_the_same_order_until_it_is_empty():
    position = table(s="#5D #7S QH")
    assert after(position, "s s s") == {"w": "QH 7S 5D", "y1": "2C"}
    assert played(position, "s s s s").position == position
    assert refusal(table(), "s") == "The stock and the waste are both empty."


def test_it_is_won_whatever_is_left_in_the_stock():
    assert is_won(played(table(s="#5D JH", w="3S"), "y1-s").position)


def test_a_written_position_has_its_cards_turned_as_they_must_lie():
    piles = read_position(VARIANTS["pyramid"], {"Y1": "#AS", "y2": "2S", "s": " ".join(PACK[2:])}).written()
    assert (piles["y1"], piles["s"][:3], piles["s"][-6:]) == ("AS", "#3S", "#QC KC")
    with pytest.raises(Unreadable, match="Place y1 holds more than one card"):
        read_position(VARIANTS["pyramid"], {"y1": "AS 2S", "s": " ".join(PACK[2:])})


def test_a_pasted_pyramid_is_read_row_by_row():
    rows = [" ".join(PACK[row * (row - 1) // 2 : row * (row + 1) // 2]).center(20) for row in range(1, 8)]
    assert read_deck(VARIANTS["pyramid"], "\n".join([*rows, "Stock: " + " ".join(PACK[28:])])) == PACK


def test_the_stock_is_hinted_only_while_it_holds_a_partner():
    assert advise(table(s="#JD 5H")).action == STOCK
    assert advise(table(s="#TD 5H")) == (Verdict.LOST, None)


def test_a_pair_is_named_by_its_cards_and_what_it_frees_is_told():
    position, move = table(y16="QD", y22="9H", y23="4S"), Move("y22", "y23")
    assert move_name(position, move) == "Pair the 9 of hearts with the 4 of spades"
    assert said(position, move) == "Paired the 9 of hearts with the 4 of spades. The queen of diamonds is free."
    assert said(table(s="#7S QH"), STOCK) == "Waste shows the queen of hearts. Stock shows the 7 of spades."
