import pytest

from games.engine import is_won
from games.engine.moves import after_moves
from games.engine.notation import read_moves
from games.engine.tidying import tidied
from tests.games.engine.tables import corner, up
from tests.games.engine.walks import WINNING_PATHS
from tests.won_deals import WON_DEALS


def tidy(position, line):
    assert is_won(after_moves(position, read_moves(line)))
    return " ".join(map(str, tidied(position, read_moves(line))))


@pytest.mark.parametrize("variant", WON_DEALS)
def test_a_tidied_win_still_wins_and_is_no_longer(variant):
    dealt, win = WINNING_PATHS[variant][0], read_moves(WON_DEALS[variant]["line"])
    for line in tidied(dealt, win), tidied(dealt, win, whole=False):
        assert is_won(after_moves(dealt, line))
        assert len(line) <= len(win)


def test_a_card_that_shows_is_taken_before_the_stock_goes_round():
    position = corner("klondike-1", s="#AS #AH")
    assert tidy(position, "s s w-hS w-hH") == "s w-hH s w-hS"


def test_a_card_is_not_taken_home_only_to_come_back():
    position = corner("klondike-1", w="7H", t1="8S", t2="#7S #5S 6S", hH=up("H", "6"), hS=up("S", "4"))
    end = "t2-t1 t2-hS t1-hS t2-hS t1-hH t1-hS"
    assert tidy(position, f"w-hH hH-t1 {end}").startswith("w-t1 t2-t1 ")


def test_a_lone_card_changes_column_only_if_the_win_needs_it():
    needless = corner("aces-up", t1="AS", t2="AH 2S", t3="AD AC")
    assert tidy(needless, "t1-t4 t3-t1 t2-h") == "t3-t4 t2-h"
    # Left where it is, the ace of spades would be covered by the ace of clubs.
    needed = corner("aces-up", t1="AS", t3="AH", t4="AD", s="#2H #2S #2C #AC")
    assert tidy(needed, "t1-t2 s t2-h t3-h t4-h") == "t1-t2 s t2-h t3-h t4-h"
