import pytest

from games.engine import finishing_moves, is_won, legal_moves
from tests.games.engine.tables import became, corner, down, played, refusal, row, spades_home, up, whole

HOME = {"hS": up("S", "T"), "hH": up("H"), "hD": up("D"), "hC": up("C")}


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        (whole("freecell", t1="KS JS", c1="QS", **HOME), "t1-hS c1-hS t1-hS"),
        (whole("klondike-1", t1="KS", s="JS QS", **HOME), "s s w-hS w-hS t1-hS"),
        (whole("spider-1", t1=down("S", "7"), t2="6S 5S 4S", t3="3S 2S AS", **spades_home(7)), "t2-t1x3 t3-t1x3"),
    ],
    ids=["freecell", "klondike", "spider"],
)
def test_finish_wins_in_one_action(position, moves):
    assert became(position, "finish") == moves
    assert is_won(played(position, "finish").position)


@pytest.mark.parametrize(
    "position",
    [
        whole("klondike-1", t1="#KS QS JS", **HOME),
        whole("klondike-3", s="KS QS JS", **HOME),
        whole("freecell", t1="JS QS KS", **HOME),
        corner("spider-1", t1=down("S", "2"), t2="AS", s="#AS"),
        row("4H 4S"),
    ],
    ids=["face-down card", "stock goes round", "buried card", "stock to deal", "accordion"],
)
def test_finish_is_not_offered_while_choices_are_left(position):
    assert finishing_moves(position) == []
    assert refusal(position, "finish") == "There are still choices to make before Finish can win."


@pytest.mark.parametrize("action", ["undo", "finish", "s", "hS-t1", "hS"])
def test_a_won_game_takes_no_more_actions(action):
    won = whole("klondike-1", **HOME | {"hS": up("S")})
    assert (legal_moves(won), finishing_moves(won)) == ([], [])
    assert refusal(won, action) == "This game is won already."
