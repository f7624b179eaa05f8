import pytest

from games.engine import VARIANTS, deal, is_won, legal_moves
from tests.games.engine.tables import after, played, refusal, row, up

ROW = row("KS 4H 9S JD 4C")


def test_thirteen_are_dealt_and_the_stock_adds_at_the_right():
    position = deal(VARIANTS["accordion"], VARIANTS["accordion"].pack)
    assert " ".join(position[pile][0] for pile in position.named("p")) == up("S")
    assert len(position["s"]) == 39
    assert after(position, "s")["p14"] == "AH"


def test_a_pile_jumps_three_places_and_the_gap_closes():
    assert after(ROW, "p5-p2") == {"p1": "KS", "p2": "4H 4C", "p3": "9S", "p4": "JD"}


def test_a_pile_jumps_whole_and_the_last_jump_wins():
    end = played(row("KS 4H 4S"), "p3-p2 p2-p1").position
    assert end.written() == {"p1": "KS 4H 4S"}
    assert is_won(end)


def test_one_pile_is_no_win_while_the_stock_has_cards():
    assert not is_won(row("KS", stock="#4H"))


def test_a_game_that_is_over_can_be_undone():
    over = played(ROW, "p5-p2").position
    assert (legal_moves(over), is_won(over)) == ([], False)
    assert after(ROW, "p5-p2 undo") == ROW.written()


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("p3-p1", "A pile jumps one or three places to its left."),
        ("p2-p5", "A pile jumps one or three places to its left."),
        ("p2-s", "A pile jumps one or three places to its left."),
        ("p2-p1", "The two top cards must share suit or rank."),
        ("p5-p2x2", "A pile always moves whole."),
        ("p6-p5", "There is no pile p6 on this table."),
        ("s-p1", "Stock cards cannot be moved. Tap the stock."),
        ("s", "The stock is empty."),
        ("p4", "No pile one or three places to the left shares its suit or rank."),
    ],
)
def test_refusal_gives_its_reason(action, reason):
    assert refusal(ROW, action) == reason
