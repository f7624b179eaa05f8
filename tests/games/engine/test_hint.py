import pytest

from games.engine import FINISH, STOCK, VARIANTS, Move, Verdict, advise, make_move
from tests.games.engine.tables import blocked, corner, down, played, row, shuffled, spades_home, up, whole
from tests.games.engine.walks import WINNING_PATHS

LAST_DEAL = "TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
# Kings free to wander keep a corner of a table from being proved lost.
ROOMY = {"t3": "KS", "t4": "KD", "t5": "KC"}


def obeyed(position, most=400):
    """The moves that hints lead to. None of them may bring a position back."""
    seen, moves = {position}, []
    while len(moves) < most and isinstance(move := advise(position).action, Move):
        position = make_move(position, move)
        assert position not in seen
        seen.add(position)
        moves.append(str(move))
    return moves


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("variant", VARIANTS)
def test_obeying_hints_never_repeats_a_position_and_comes_to_an_end(variant, seed):
    assert 0 < len(obeyed(shuffled(variant, seed))) < 400


@pytest.mark.parametrize("variant", WINNING_PATHS)
def test_a_position_that_can_be_won_is_never_called_lost(variant):
    path = WINNING_PATHS[variant]
    assert Verdict.LOST not in {advise(position).verdict for position in path[::8] + path[-12:]}


def test_finish_is_hinted_when_offered_and_nothing_once_won():
    position = whole("freecell", t1=down("S"), hH=up("H"), hD=up("D"), hC=up("C"))
    assert advise(position) == (Verdict.WINNABLE, FINISH)
    assert advise(played(position, "finish").position) == (Verdict.WINNABLE, None)


def test_turning_up_a_card_comes_before_the_stock():
    position = corner("klondike-1", t1="#KH 8H", t2="9S", s="#AH", **ROOMY)
    assert advise(position).action == Move("t1", "t2")


@pytest.mark.parametrize("piles", [{"s": "#AH #5C #9C"}, {"s": "#9C", "w": "AH 5C"}])
def test_the_stock_is_hinted_until_its_useful_card_shows(piles):
    assert obeyed(corner("klondike-1", t1="#KH 2H", **piles, **ROOMY), most=4) == ["s", "s", "s", "w-hH"]


@pytest.mark.parametrize(("variant", "stock"), [("klondike-1", "#5C #9C #JD"), ("klondike-3", "#5C #AH #JD")])
def test_a_dead_stock_is_not_circled(variant, stock):
    assert advise(corner(variant, t1="#2H 3S", s=stock)) == (Verdict.LOST, None)


def test_a_card_is_not_shuttled_between_equal_columns():
    assert advise(corner("klondike-1", t1="#2H 9S 8H", t2="#3H 9C", s="#5C")).action is None


def test_spider_fills_an_empty_column_and_then_deals():
    position = corner("spider-1", s="#5S #6S " * 5, t1="9S 4S", **blocked(2, 9))
    assert obeyed(position, most=2) == ["t1-t10", "s"]


def test_spider_with_too_few_cards_to_deal_is_lost():
    position = whole("spider-1", s=LAST_DEAL, t1="KS", t2="QS", t3="JS", **spades_home(7))
    assert advise(position) == (Verdict.LOST, None)


def test_spider_deals_rather_than_take_off_a_suit_that_leaves_too_few_cards():
    position = whole("spider-1", s=LAST_DEAL, t1=down("S", "2"), t2="AS", t3="KS QS JS", **spades_home(6))
    assert "s" in obeyed(position)


def test_accordion_hints_a_jump_before_the_stock():
    assert advise(row("KS 4H 4S", stock="#2S")).action == Move("p3", "p2")
    assert advise(row("KS 4H", stock="#4S")).action == STOCK


def test_accordion_that_cannot_be_won_is_still_helped_to_fewer_piles():
    assert advise(row("KS 4H 9S JD 4C")) == (Verdict.LOST, Move("p5", "p2"))
    assert advise(row("KS 4C 9S JD")) == (Verdict.LOST, None)
