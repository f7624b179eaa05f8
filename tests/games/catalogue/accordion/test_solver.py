import itertools
import random
from collections import Counter

import pytest

from games.catalogue.accordion.solver import driver, search
from games.engine import STOCK, VARIANTS, Move, Verdict, is_won, legal_moves, make_move
from games.solver import solve
from games.solver.search import Budget
from tests.games.engine.tables import row, shuffled, whole
from tests.games.solver.exhaustive import exhaustive_verdict

PACK = VARIANTS["accordion"].pack
PLENTY = 60


def small(seed):
    chance = random.Random(seed)
    cards = chance.sample([card for card in PACK if card[0] in "A2345"], chance.randint(2, 9))
    dealt = chance.randint(0, len(cards))
    return row(" ".join(cards[:dealt]), " ".join("#" + card for card in cards[dealt:]))


def test_small_positions_agree_with_exhaustive_search():
    verdicts = Counter()
    for position in map(small, range(400)):
        verdict = exhaustive_verdict(position)
        assert solve(position, PLENTY).verdict == verdict, position.written()
        verdicts[verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) > 80


@pytest.mark.parametrize("limits", [{"FIRST_WIDTH": 1, "BEAM_CARDS": 9}, {"STEP_BYTES": 33}])
def test_a_search_that_dropped_rows_proves_nothing(monkeypatch, limits):
    expected = {position: solve(position, PLENTY).verdict for position in map(small, range(200))}
    for name, limit in limits.items():
        monkeypatch.setattr(driver, name, limit)
    verdicts = {position: solve(position, PLENTY).verdict for position in expected}
    assert Verdict.UNKNOWN in verdicts.values()
    assert all(verdicts[position] in (expected[position], Verdict.UNKNOWN) for position in expected)


@pytest.mark.parametrize("seed", range(10))
def test_deals_are_won_dealing_only_the_cards_that_the_next_jump_needs(seed):
    position = shuffled("accordion", seed)
    solution = solve(position, PLENTY)
    assert solution.verdict == Verdict.WINNABLE
    for before, move in itertools.pairwise((None, *solution.line)):
        if before == STOCK and move != STOCK:
            assert move.source == position.named("p")[-1]
        position = make_move(position, move)
    assert is_won(position)


def test_late_positions_are_decided_either_way():
    verdicts = set()
    for seed in range(20):
        chance, position = random.Random(seed), shuffled("accordion", seed)
        while len(position.named("p")) + len(position["s"]) > 18 and (moves := legal_moves(position)):
            position = make_move(position, chance.choice(moves))
        verdicts.add(solve(position, PLENTY).verdict)
    assert verdicts == {Verdict.WINNABLE, Verdict.LOST}


def test_a_jump_waits_when_the_win_needs_a_card_from_the_stock_first():
    position = row("4D AH AC", "#4H #AS")
    assert solve(make_move(position, Move("p3", "p2")), PLENTY).verdict == Verdict.LOST
    assert solve(position, PLENTY).line[0] == STOCK


def test_a_card_that_matches_nothing_loses_however_many_jumps_remain():
    cards = [card for card in PACK if card[0] != "K" and card[1] != "S"]
    assert solve(row(" ".join([*cards, "KS"])), PLENTY).verdict == Verdict.LOST


@pytest.mark.parametrize("dealt", [0, 1, 52])
def test_the_pack_may_be_split_anywhere_between_row_and_stock(dealt):
    piles = {f"p{place}": card for place, card in enumerate(PACK[:dealt], 1)}
    assert solve(whole("accordion", s=" ".join(PACK[dealt:]), **piles), PLENTY).verdict == Verdict.WINNABLE


def test_without_time_a_line_is_still_offered_and_nothing_is_called_lost():
    for seed in range(10):
        found = search(shuffled("accordion", seed), Budget(0))
        assert found.verdict != Verdict.LOST
        assert found.line
