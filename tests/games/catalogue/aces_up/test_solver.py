import random
from collections import Counter

import pytest

from games.catalogue.aces_up.rules import COLUMNS
from games.catalogue.aces_up.solver import driver, search
from games.engine import STOCK, VARIANTS, Move, Verdict, make_move
from games.solver import solve
from games.solver.search import Budget
from tests.games.engine.tables import shuffled, whole
from tests.games.solver.exhaustive import exhaustive_verdict

PACK = VARIANTS["aces-up"].pack
ACES = [card for card in PACK if card[0] == "A"]
PLENTY = 60


def table(**piles):
    """Every other card is at home."""
    named = " ".join(piles.values()).split()
    return whole("aces-up", h=" ".join(card for card in PACK if card not in named), **piles)


def small(seed):
    """The aces and a few more, with a stock that need not fill its last row."""
    chance = random.Random(seed)
    cards = ACES + chance.sample([card for card in PACK if card[0] in "234"], chance.randint(3, 7))
    chance.shuffle(cards)
    stock = [cards.pop() for _ in range(chance.randint(0, 5))]
    places = [chance.choice(COLUMNS) for _ in cards]
    columns = {name: [card for card, at in zip(cards, places, strict=True) if at == name] for name in COLUMNS}
    return table(s=" ".join(stock), **{name: " ".join(column) for name, column in columns.items()})


def test_small_positions_agree_with_exhaustive_search():
    verdicts = Counter()
    for position in map(small, range(150)):
        if (verdict := exhaustive_verdict(position, 500)) != Verdict.UNKNOWN:
            assert solve(position, PLENTY).verdict == verdict, position.written()
            verdicts[verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) > 20


def test_a_card_waits_when_it_must_beat_one_from_the_stock():
    position = table(t1="AS", t2="AC 5S", t3="AH", t4="AD", s="3H 2H 4H 2S")
    at_once = make_move(position, Move("t2", "h"))
    assert exhaustive_verdict(at_once) == solve(at_once, PLENTY).verdict == Verdict.LOST
    assert solve(position, PLENTY).line[0] == STOCK


@pytest.mark.parametrize(
    "piles",
    [
        {"t1": "4H", "t2": "AS", "t3": "AC", "t4": "AD 4S", "s": "3H 5H AH 3S"},
        {"t1": "2S 2H", "t2": "AS", "t3": "AC 5S", "t4": "AD 3S", "s": "3H 4H AH 5H"},
        {"t1": "AS 2S", "t2": "AD 5H 4S", "t3": "AH", "t4": "AC", "s": "2H 3S 3H 4H"},
        {"t1": "AC 5H", "t2": "AH", "t3": "2S", "t4": "AD", "s": "4S 2H AS 3S"},
    ],
)
def test_wins_that_need_a_card_to_wait_are_found(piles):
    assert solve(table(**piles), PLENTY).verdict == Verdict.WINNABLE


def test_an_ace_at_home_loses():
    assert solve(table(t1="AS", t2="AH", t3="AD", t4="2C"), PLENTY).verdict == Verdict.LOST


def test_aces_in_the_stock_must_still_be_dealt():
    assert solve(table(s="AS AH AD AC"), PLENTY).line == (STOCK,)


def test_no_card_changes_column_without_need():
    solution = solve(table(t1="AS 2S", t2="AH AC", t3="AD"), PLENTY)
    assert solution.verdict == Verdict.WINNABLE
    assert sum(move.target in COLUMNS for move in solution.line) == 1


def test_deals_are_won_and_proved_lost():
    assert {solve(shuffled("aces-up", seed), PLENTY).verdict for seed in (0, 1, 4, 8, 10)} == {
        Verdict.WINNABLE,
        Verdict.LOST,
    }


def test_a_search_that_ran_out_of_room_proves_nothing(monkeypatch):
    expected = {position: solve(position, PLENTY).verdict for position in map(small, range(150))}
    monkeypatch.setattr(driver, "MOST_NODES", 20)
    verdicts = {position: solve(position, PLENTY).verdict for position in expected}
    assert Verdict.UNKNOWN in verdicts.values()
    assert all(verdicts[position] in (expected[position], Verdict.UNKNOWN) for position in expected)


def test_without_time_the_verdict_is_unknown_and_a_line_is_still_offered():
    found = search(shuffled("aces-up", 2), Budget(0))
    assert found.verdict == Verdict.UNKNOWN
    assert found.line
