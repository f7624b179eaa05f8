import pytest

from games.engine import (
    VARIANTS,
    Move,
    advise,
    deal,
    is_won,
    legal_moves,
    make_move,
)
from games.engine.cards import PACK
from games.engine.play import Step
from games.render.narration import narrate
from tests.games.engine.tables import after, corner, played, refusal


def legal(position):
    return sorted(map(str, legal_moves(position)))


def said(position, move):
    return narrate(Step(position, move, make_move(position, move)))


def test_only_the_last_row_and_the_waste_are_dealt_face_up():
    piles = deal(VARIANTS["tripeaks"], PACK).written()
    assert [piles[f"y{number}"] for number in range(1, 29)] == [*("#" + card for card in PACK[:18]), *PACK[18:28]]
    assert (piles["w"], piles["s"][-3:]) == (PACK[28], "#" + PACK[29])


@pytest.mark.parametrize(
    ("top", "fits"), [("7C", ["y19-w", "y20-w"]), ("KD", ["y21-w"]), ("2D", ["y21-w"]), ("AD", ["y22-w"])]
)
def test_a_card_one_rank_away_fits_and_king_and_ace_are_neighbours(top, fits):
    assert legal(corner("tripeaks", w=top, y19="6H", y20="8S", y21="AS", y22="KS")) == fits


@pytest.mark.parametrize(
    ("place", "left", "right"),
    [("y1", 4, 5), ("y3", 8, 9), ("y5", 11, 12), ("y6", 13, 14), ("y9", 17, 18), ("y18", 27, 28)],
)
def test_a_card_turns_up_with_the_move_that_uncovers_it(place, left, right):
    position = corner("tripeaks", w="5C", **{place: "#7D", f"y{left}": "6H", f"y{right}": "7S"})
    assert after(position, f"y{left}")[place] == "#7D"
    assert refusal(played(position, f"y{left}").position, f"{place}-w") == "That card is still covered."
    assert after(position, f"y{left} y{right}")[place] == "7D"


def test_the_waste_is_never_turned_back():
    position = played(corner("tripeaks", y1="5S", w="9C", s="#2D"), "s").position
    assert (position["w"], legal(position)) == (("9C", "2D"), [])
    assert refusal(position, "s") == "The stock is empty."
    assert refusal(position, "w-y2") == "Nothing comes back from the waste."


def test_it_is_won_when_the_peaks_are_gone():
    assert is_won(played(corner("tripeaks", y1="5S", w="4C", s="#2D"), "y1").position)


def test_a_hint_starts_the_longer_chain():
    position = corner("tripeaks", w="7C", y19="6H", y21="8S", y23="9S", s="#5D #7D")
    assert advise(position).action == Move("y21", "w")


def test_a_card_that_turns_up_is_told():
    position = corner("tripeaks", w="5C", y1="#7D", y4="6H")
    assert said(position, Move("y4", "w")) == "Moved the 6 of hearts to waste. The 7 of diamonds turns up."
