import random
from collections import Counter
from functools import reduce
from itertools import count

import pytest

from games.catalogue.spider.solver import search
from games.catalogue.spider.solver.beam import Beam
from games.deals.shuffle import shuffled
from games.engine import STOCK, VARIANTS, Verdict, deal, is_won, legal_moves, make_move, read_position
from games.engine.cards import RANKS
from games.solver.search import Budget
from tests.games.solver.exhaustive import exhaustive_verdict

SPIDERS = ["spider-1", "spider-2", "spider-4"]


def steps(number):
    """A budget that is the same on any machine: it can be asked this many times."""
    return Budget(number, count().__next__)


def table(name, columns, stock=""):
    """These columns and this stock, with the suits that they leave over at home."""
    variant = VARIANTS[name]
    piles = {f"t{number}": cards for number, cards in enumerate(columns, 1)} | {"s": stock}
    left_over = Counter(variant.pack) - Counter(" ".join(piles.values()).replace("#", "").split())
    aces = [card for card in left_over.elements() if card[0] == "A"]
    homes = {f"h{number}": " ".join(rank + ace[1] for rank in RANKS) for number, ace in enumerate(aces, 1)}
    return read_position(variant, piles | homes)


def some_suits(name, number, rng):
    pack = VARIANTS[name].pack
    cards = [card for start in rng.sample(range(0, 104, 13), number) for card in pack[start : start + 13]]
    rng.shuffle(cards)
    return cards


def cramped(name, rng):
    """Few cards can move, since most columns show an odd rank."""
    cards = some_suits(name, rng.choice([3, 4]), rng)
    tops = [card for card in cards if card[0] in "A3579JK"][: rng.choice([8, 9, 10])]
    for card in tops:
        cards.remove(card)
    tops += [cards.pop() for _ in range(10 - len(tops))]
    stock = [cards.pop() for _ in range(rng.choice([0, 0, 3, 10]))]
    columns = [[rng.choice(["", "#"]) + card for card in cards[start::10]] + [top] for start, top in enumerate(tops)]
    return table(name, map(" ".join, columns), " ".join(stock))


def wins(position, found):
    return found.verdict == Verdict.WINNABLE and is_won(reduce(make_move, found.line, position))


def exhausted(position):
    return Beam(position, 5000, steps(5000), exhaustive=True).run()


@pytest.mark.parametrize("name", SPIDERS)
def test_a_deal_is_won_by_a_short_line(name):
    position = deal(VARIANTS[name], shuffled(VARIANTS[name], "a deal").split())
    found = search(position, steps(2000))
    assert wins(position, found)
    assert len(found.line) < {"spider-1": 115, "spider-2": 170, "spider-4": 250}[name]


def test_verdicts_agree_with_trying_every_move():
    rng = random.Random(0)
    positions = [cramped(name, rng) for name in SPIDERS * 40]
    for position in positions[:]:
        if wins(position, found := search(position, steps(200))):
            positions += [reduce(make_move, found.line[:-left], position) for left in (1, 2)]
    verdicts = Counter()
    for position in positions:
        known = exhaustive_verdict(position, 200)
        verdicts[known] += 1
        if known != Verdict.UNKNOWN:
            for found in search(position, steps(2000)), exhausted(position):
                assert found.verdict == known, position.written()
                assert known == Verdict.LOST or wins(position, found)
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) >= 5


@pytest.mark.parametrize("name", SPIDERS)
def test_no_position_on_a_winning_line_is_called_lost(name):
    rng = random.Random(name)
    searched = [(start, search(start, steps(200))) for start in (cramped(name, rng) for _ in range(15))]
    won = [(start, found.line) for start, found in searched if wins(start, found)]
    assert won
    for position, line in won:
        for move in line:
            assert Beam(position, 300, steps(500), exhaustive=True).run().verdict != Verdict.LOST
            position = make_move(position, move)


def test_a_run_is_split_only_to_fill_the_columns_for_a_deal():
    position = table("spider-1", ["KS QS JS TS 9S 8S 7S 6S 5S 4S"], "AS 2S 3S")
    found = search(position, steps(2000))
    assert wins(position, found)
    assert found.line.index(STOCK) == 9
    assert exhausted(position).verdict != Verdict.LOST


def test_only_part_of_a_run_can_move():
    high = "#KS #QS #JS #TS #9S #8S #7S #6S #5S #4S"
    columns = ["KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", "3S 2S AS", "3S"]
    position = table("spider-1", columns + [f"{high} #3S #2S AS"] * 5 + [f"{high} #2S AS"] * 2)
    assert {str(move) for move in legal_moves(position)} == {"t2-t1x2", "t2-t3x2"}
    assert exhausted(position).verdict != Verdict.LOST
    assert wins(position, search(position, steps(2000)))


def test_too_few_cards_to_fill_the_columns_is_lost():
    position = table("spider-1", ["KS QS JS", "TS 9S 8S", "7S 6S 5S"], "AS 2S 3S 4S")
    assert search(position, steps(100)).verdict == Verdict.LOST


def test_a_suit_is_kept_on_the_table_when_its_cards_are_needed_for_a_deal():
    stock = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS"
    position = table("spider-1", ["KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS", "KS QS JS"], stock)
    assert wins(position, search(position, steps(2000)))


def test_a_whole_suit_left_lying_goes_home_with_the_next_move():
    position = table("spider-1", [" ".join(rank + "S" for rank in reversed(RANKS))])
    for found in search(position, steps(100)), exhausted(position):
        assert wins(position, found)
        assert len(found.line) == 1


@pytest.mark.parametrize("in_stock", [0, 1, 37, 94, 100, 104])
@pytest.mark.parametrize("columns", [1, 10])
def test_tables_that_no_deal_leads_to(in_stock, columns):
    rng = random.Random(in_stock)
    cards = [rng.choice(["", "#"]) + card for card in some_suits("spider-2", 8, rng)]
    piles = [" ".join(cards[in_stock + start :: columns]) for start in range(columns)]
    position = table("spider-2", piles, " ".join(cards[:in_stock]))
    found = search(position, steps(400))
    assert is_won(reduce(make_move, found.line, position)) == (found.verdict == Verdict.WINNABLE)


def test_out_of_time_it_is_unsure_but_has_a_move():
    position = deal(VARIANTS["spider-4"], shuffled(VARIANTS["spider-4"], "a deal").split())
    found = search(position, steps(10))
    assert found.verdict == Verdict.UNKNOWN
    assert found.line[0] in legal_moves(position)


def test_an_exhaustive_search_without_room_proves_nothing():
    position = deal(VARIANTS["spider-4"], shuffled(VARIANTS["spider-4"], "a deal").split())
    assert Beam(position, 2, steps(5000), exhaustive=True).run().verdict == Verdict.UNKNOWN
