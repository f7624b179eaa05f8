import random
from collections import Counter

import pytest

from games.catalogue.pyramid.rules import PLACES
from games.catalogue.pyramid.solver import driver, search
from games.engine import VARIANTS, Verdict, make_move
from games.solver import beam, solve
from games.solver.search import Budget
from tests.games.engine.tables import shuffled, whole
from tests.games.solver.exhaustive import exhaustive_verdict

PACK = VARIANTS["pyramid"].pack
PLENTY = 60


def table(**piles):
    """Every other card is at home."""
    named = " ".join(piles.values()).split()
    return whole("pyramid", h=" ".join(card for card in PACK if card not in named), **piles)


def small(seed):
    """A few cards near the peak, with gaps that no game would leave, and a few in the stock and the waste."""
    chance = random.Random(seed)
    cards = chance.sample([card for card in PACK if card[0] in "5678K"], 13)
    places = {place: cards.pop() for place in chance.sample(PLACES[:10], chance.randint(3, 7))}
    spares = cards[: chance.randint(0, 4)]
    turned = chance.randint(0, len(spares))
    return table(w=" ".join(spares[:turned]), s=" ".join(spares[turned:]), **places)


def line(position):
    return " ".join(map(str, solve(position, PLENTY).line))


def test_small_positions_agree_with_exhaustive_search():
    verdicts = Counter()
    for position in map(small, range(150)):
        verdict = exhaustive_verdict(position, 20_000)
        assert solve(position, PLENTY).verdict == verdict, position.written()
        verdicts[verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) > 20


@pytest.mark.parametrize(("module", "name", "limit"), [(driver, "WIDTHS", (1,)), (beam, "MOST_ROWS", 2)])
def test_a_search_that_dropped_rows_proves_nothing(monkeypatch, module, name, limit):
    expected = {position: solve(position, PLENTY).verdict for position in map(small, range(150))}
    monkeypatch.setattr(module, name, limit)
    verdicts = {position: solve(position, PLENTY).verdict for position in expected}
    assert Verdict.UNKNOWN in verdicts.values()
    assert all(verdicts[position] in (expected[position], Verdict.UNKNOWN) for position in expected)


def test_deals_are_decided_and_stay_winnable_along_their_lines():
    verdicts = set()
    for seed in range(12):
        position = shuffled("pyramid", seed)
        solution = solve(position, PLENTY)
        verdicts.add(solution.verdict)
        for move in solution.line[:20]:
            position = make_move(position, move)
        assert solve(position, PLENTY).verdict == solution.verdict
    assert verdicts == {Verdict.WINNABLE, Verdict.LOST}


@pytest.mark.parametrize(
    ("waste", "stock", "moves"),
    [
        ("8H", "8C", "y1-w"),
        ("8H 2C", "8C 3C", "s y1-s"),
        ("8H 2C", "3C", "s s y1-s"),
        ("", "8C KC", "s-h y1-s"),
    ],
)
def test_the_nearest_partner_is_fetched(waste, stock, moves):
    assert line(table(y1="5S", w=waste, s=stock)) == moves


def test_the_stock_is_kept_for_the_card_that_has_no_other_partner():
    assert line(table(y1="5S", y2="8S", y3="5H", s="8C")) == "y2-y3 y1-s"


def test_the_whole_pack_may_lie_in_the_stock():
    cards = [card for card in PACK if card != "QC"]
    assert solve(whole("pyramid", y1="QC", s=" ".join(cards)), PLENTY).verdict == Verdict.WINNABLE


def test_without_time_a_line_is_still_offered_and_nothing_is_wrongly_called_lost():
    found = {seed: search(shuffled("pyramid", seed), Budget(0)) for seed in range(20)}
    assert any(each.verdict == Verdict.UNKNOWN and each.line for each in found.values())
    for seed, each in found.items():
        assert each.verdict in (Verdict.UNKNOWN, solve(shuffled("pyramid", seed), PLENTY).verdict)
