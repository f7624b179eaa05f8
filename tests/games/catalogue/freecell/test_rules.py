import pytest

from games.engine import VARIANTS, deal
from tests.games.engine.tables import after, blocked, corner, refusal

TABLE = corner("freecell", t1="TS", t2="2D 9H 8C", t3="AS", c1="9D", hH="AH")
RUN = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]


def test_deal_goes_face_up_a_row_at_a_time():
    piles = deal(VARIANTS["freecell"], VARIANTS["freecell"].pack).written()
    assert [piles["t1"], piles["t8"]] == ["AS 9S 4H QH 7D 2C TC", "8S 3H JH 6D AC 9C"]
    assert list(piles) == [f"t{number}" for number in range(1, 9)]


@pytest.mark.parametrize(
    ("move", "pile", "cards"),
    [("t2-c2", "c2", "8C"), ("c1-t1", "t1", "TS 9D"), ("t2-t8", "t8", "8C"), ("t3-hS", "hS", "AS")],
)
def test_cards_move_between_columns_cells_and_home(move, pile, cards):
    assert after(TABLE, move)[pile] == cards


def test_nothing_goes_home_by_itself():
    assert after(corner("freecell", t1="AS JD"), "t1-c1") == {"c1": "JD", "t1": "AS"}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1-c1", "A cell holds only one card."),
        ("t2-c2x2", "Only one card at a time can go there."),
        ("t2-t8x3", "Only a run moves together: down by one, in alternating colours."),
        ("t2-t1", "A card goes on one of the other colour, one rank higher."),
        ("hH-t8", "Nothing comes back from home."),
        ("s", "This game has no stock."),
    ],
)
def test_refusal_gives_its_reason(move, reason):
    assert refusal(TABLE, move) == reason


@pytest.mark.parametrize("onto_a_card", [True, False])
@pytest.mark.parametrize(("cells", "columns", "room"), [(0, 0, 1), (4, 0, 5), (0, 1, 2), (2, 1, 6), (1, 2, 8)])
def test_a_run_needs_room_and_its_target_never_counts_as_empty(cells, columns, room, onto_a_card):
    others = blocked(3 + columns, 8) | {f"c{number}": "KD" for number in range(1 + cells, 5)}

    def table(size):
        return corner("freecell", t1="KS" if onto_a_card else "", t2=" ".join(RUN[:size]), **others)

    assert after(table(room), f"t2-t1x{room}")["t1"].endswith(" ".join(RUN[:room]))
    reason = f"That run has {room + 1} cards, but there is room to move only {room}."
    assert refusal(table(room + 1), f"t2-t1x{room + 1}") == reason
