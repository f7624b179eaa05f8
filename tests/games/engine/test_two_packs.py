"""Columns need not have one home for each suit, nor a stock. These rules are like Forty Thieves'."""

import pytest

from games.engine import Position, Unreadable, Variant, finishing_moves, read_position
from games.engine.cards import PACK, of_rank, rank, suit
from games.engine.columns import ANY_CARD, ColumnRules, next_at_home
from games.engine.piles import Role, numbered_piles, role_of
from games.engine.variants import RULES
from tests.games.engine.tables import after, became, refusal, up

VARIANT = Variant("forty-thieves", "forty-thieves")


class FortyThieves(ColumnRules):
    name = VARIANT.game
    piles = (*numbered_piles("h", Role.HOME, 8), *numbered_piles("t", Role.COLUMN, 10))
    sources = (Role.COLUMN,)

    def pack(self, variant):
        return PACK * 2

    def deal(self, variant, deck):
        raise NotImplementedError

    def takes(self, pile, top):
        if role_of(pile) is Role.HOME:
            return next_at_home(pile, top)
        return of_rank(rank(top) - 1, suit(top)) if top else ANY_CARD

    def collects_from(self, variant):
        return self.sources


@pytest.fixture(autouse=True)
def _rules(monkeypatch):
    monkeypatch.setitem(RULES, VARIANT.game, FortyThieves())


def table(**piles):
    return Position(VARIANT, {pile: tuple(piles.get(pile, "").split()) for pile in VARIANT.rules.layout})


def test_an_ace_takes_the_first_empty_home_and_its_suit_follows():
    assert became(table(h1="AS", t1="KD 2H AH", t2="AH"), "t1 t2 t1") == "t1-h2 t2-h3 t1-h2"


def test_collect_waits_until_a_cards_twin_could_go_home_too():
    assert after(table(h1="AS", t1="KD AS 2S"), "t1-t2 collect")["h1"] == "AS 2S"
    assert refusal(table(h1="AS 2S", h2="AS", t1="KD 2S 3S"), "collect") == "No card is safe to send home."


def test_finish_fills_both_homes_of_a_suit():
    homes = {f"h{number}": up(each) for number, each in enumerate("HHDDCC", 3)}
    assert list(map(str, finishing_moves(table(h1=up("S", "Q"), h2=up("S", "J"), t1="KS QS", t2="KS", **homes)))) == [
        "t1-h2",
        "t1-h1",
        "t2-h2",
    ]


def test_a_home_that_is_begun_can_be_read_and_one_out_of_order_cannot():
    rest = " ".join([*PACK[2:], *PACK])
    assert read_position(VARIANT, {"h5": "AS 2S", "t1": rest})["h5"] == ("AS", "2S")
    with pytest.raises(Unreadable, match="in order from the ace"):
        read_position(VARIANT, {"h5": "2S AS", "t1": rest})


def test_the_refusal_of_a_stock_that_is_not_there_needs_no_words_from_the_game():
    assert refusal(table(t1="KD"), "s") == "This game has no stock."
