import random
from collections import Counter

from games.catalogue.tripeaks.rules import PLACES
from games.catalogue.tripeaks.solver import driver, search
from games.engine import STOCK, VARIANTS, Verdict, is_won, legal_moves, make_move
from games.solver import solve
from games.solver.search import Budget
from tests.games.engine.tables import corner, shuffled, whole
from tests.games.solver.exhaustive import exhaustive_verdict

PACK = VARIANTS["tripeaks"].pack
PLENTY = 60


def small(seed):
    """A few cards of ranks round the ace, with gaps that no game would leave."""
    chance = random.Random(seed)
    cards = chance.sample([card for card in PACK if card[0] in "QKA23"], 12)
    places = {place: cards.pop() for place in chance.sample(PLACES[:14], chance.randint(2, 6))}
    waste = cards.pop()
    stock = cards[: chance.randint(0, 4)]
    under = [card for card in PACK if card not in (waste, *stock, *places.values())]
    return whole("tripeaks", w=" ".join([*under, waste]), s=" ".join(stock), **places)


def fewest_moves(start):
    positions, moves = {start}, 0
    while not any(map(is_won, positions)):
        positions = {make_move(position, move) for position in positions for move in legal_moves(position)}
        moves += 1
    return moves


def test_small_positions_agree_with_exhaustive_search_and_are_won_in_the_fewest_moves():
    verdicts = Counter()
    for position in map(small, range(200)):
        solution = solve(position, PLENTY)
        assert solution.verdict == exhaustive_verdict(position), position.written()
        if solution.verdict == Verdict.WINNABLE:
            assert len(solution.line) == fewest_moves(position), position.written()
        verdicts[solution.verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) > 40


def test_a_search_that_dropped_rows_proves_nothing(monkeypatch):
    expected = {position: solve(position, PLENTY).verdict for position in map(small, range(200))}
    monkeypatch.setattr(driver, "WIDTHS", (1,))
    verdicts = {position: solve(position, PLENTY).verdict for position in expected}
    assert Verdict.UNKNOWN in verdicts.values()
    assert all(verdicts[position] in (expected[position], Verdict.UNKNOWN) for position in expected)


def test_deals_are_winnable_until_too_much_of_the_stock_is_thrown_away():
    for seed in range(5):
        position = shuffled("tripeaks", seed)
        assert solve(position, PLENTY).verdict == Verdict.WINNABLE
        for _ in range(22):
            position = make_move(position, STOCK)
        assert solve(position, PLENTY).verdict == Verdict.LOST


def test_an_empty_waste_takes_nothing():
    assert solve(corner("tripeaks", y1="AS"), PLENTY).verdict == Verdict.LOST
    assert solve(corner("tripeaks", y1="AS", s="#KH"), PLENTY).line[0] == STOCK


def test_without_time_a_line_is_still_offered_and_nothing_is_wrongly_called_lost():
    found = {seed: search(shuffled("tripeaks", seed), Budget(0)) for seed in range(20, 35)}
    assert any(each.verdict == Verdict.UNKNOWN and each.line for each in found.values())
    for seed, each in found.items():
        assert each.verdict in (Verdict.UNKNOWN, solve(shuffled("tripeaks", seed), PLENTY).verdict)
