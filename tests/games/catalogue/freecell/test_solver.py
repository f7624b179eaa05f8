import random
from collections import Counter
from functools import reduce
from statistics import median

import numpy as np
import pytest

from games.catalogue.freecell.solver import driver, kernels, search
from games.catalogue.freecell.solver.encoding import decode, encode
from games.engine import VARIANTS, Move, Verdict, deal, is_won, legal_moves, make_move
from games.engine.cards import PACK, RANKS, SUITS, rank
from games.solver import solve
from games.solver.search import Budget
from tests.games.engine.tables import down, shuffled, up, whole
from tests.games.solver.exhaustive import exhaustive_verdict

PLENTY = 60
MICROSOFT_11982 = deal(
    VARIANTS["freecell"],
    """AH AS 4H AC 2D 6S TS JS 3D 3H QS QC 8S 7H AD KS KD 6H 5S 4D 9H JH 9S 3C JC 5D
    5C 8C 9D TD KH 7C 6C 2C TH QH 6D TC 4S 7S JD 7D 8H 9C 2H QD 4C 5H KC 8D 2S 3S""".split(),  # noqa: SIM905
)


def table(homes, cells, *columns):
    """`homes` gives the top rank of spades, hearts, diamonds and clubs."""
    piles = {"h" + suit: up(suit, top) for suit, top in zip(SUITS, homes, strict=True)}
    piles |= {f"c{number}": card for number, card in enumerate(cells.split(), 1)}
    return whole("freecell", **piles, **{f"t{number}": cards for number, cards in enumerate(columns, 1)})


def scattered(chance, home, cells, columns):
    """The cards above one rank, some face down, and the low ones mostly deep, where they are hard to reach."""
    cards = [card for card in PACK if rank(card) > home]
    cards.sort(key=lambda card: rank(card) + chance.uniform(0, 16))
    in_cells = " ".join(cards.pop() for _ in range(cells))
    cards = [chance.choice(["#", "", "", "", ""]) + card for card in cards]
    return table(RANKS[home - 1] * 4, in_cells, *(" ".join(cards[first::columns]) for first in range(columns)))


def winning_moves(position):
    moves = legal_moves(position)
    return [move for move in moves if solve(make_move(position, move), PLENTY).verdict == Verdict.WINNABLE]


def test_positions_called_lost_are_lost_by_exhaustive_search():
    chance = random.Random(1)
    tight = [scattered(chance, home=1, cells=4, columns=8) for _ in range(400)]
    verdicts = {position: solve(position, PLENTY).verdict for position in tight}
    # The others need no second opinion: the engine has replayed their lines.
    assert set(verdicts.values()) == {Verdict.WINNABLE, Verdict.LOST}
    lost = [position for position in tight if verdicts[position] == Verdict.LOST]
    checked = Counter(exhaustive_verdict(position, 300) for position in lost)
    assert not checked[Verdict.WINNABLE]
    assert checked[Verdict.LOST] >= 20
    assert not any(map(winning_moves, lost))


def test_endings_agree_with_exhaustive_search():
    for seed in range(20):
        start = shuffled("freecell", seed)
        ending = reduce(make_move, solve(start, PLENTY).line[:-2], start)
        assert solve(ending, PLENTY).verdict == exhaustive_verdict(ending) == Verdict.WINNABLE


def test_the_kernel_reaches_the_same_positions_as_the_engine():
    chance, sizes = random.Random(3), set()
    above, home, moves = np.empty(kernels.NOTHING, np.uint8), np.empty(4, np.uint8), np.empty(208, np.int32)
    for _ in range(40):
        position = scattered(chance, chance.randint(1, 7), chance.randint(0, 4), chance.randint(4, 8))
        for _ in range(40):
            if not (legal := legal_moves(position)):
                break
            on = encode(position)
            kernels._survey(on, above, home)
            if kernels._safe_card(above, home) == kernels.NOTHING:
                listed = moves[: kernels._list_moves(on, above, home, moves)]
                ours = [decode(position, [(move, on)])[0] for move in listed]
                reached = [{encode(make_move(position, move)).tobytes() for move in each} for each in (ours, legal)]
                assert reached[0] == reached[1] - {on.tobytes()}
                sizes |= {move.size for move in ours}
            position = make_move(position, chance.choice([move for move in legal if move.target[0] != "c"] or legal))
    assert sizes >= {1, 2, 3, 4}


def test_deals_are_won_by_short_lines():
    solutions = [solve(shuffled("freecell", seed), PLENTY) for seed in range(50)]
    assert {solution.verdict for solution in solutions} == {Verdict.WINNABLE}
    assert median(len(solution.line) for solution in solutions) <= 95


def test_a_position_with_only_moves_to_cells_is_won():
    position = shuffled("freecell", 19)
    assert {move.target[0] for move in legal_moves(position)} == {"c"}
    assert solve(position, PLENTY).verdict == Verdict.WINNABLE


def test_a_run_is_split_to_free_a_card_for_home():
    columns = "7C JH 8C KH 9H 8S, 6D 4C 4D KD 9D, JS JD TC 6C, 9S 5C 7D 5S, 5D QS KS, 7S QD TD, QH JC 8D, 4S 9C 6S"
    position = table("3833", "TH KC QC TS", *columns.split(","))
    assert legal_moves(position) == [Move("t1", "t2")]
    assert solve(position, PLENTY).verdict == Verdict.WINNABLE


def test_a_card_that_could_go_home_stays_while_it_is_needed():
    columns = (
        "TS 7H 5H 8H 8C, 4S 9D 5C 3C 8S, KS KD 7C TD 5S, KH 7D, 8D QS 9C TH, JS QH 9H 7S, JC 6H JD 4H QD,3S 6C QC 6S 9S"
    )
    position = table("2362", "4C TC JH KC", *columns.split(","))
    assert solve(make_move(position, Move("t4", "hD")), PLENTY).verdict == Verdict.LOST
    assert solve(position, PLENTY).verdict == Verdict.WINNABLE


def test_safe_cards_go_home_before_anything_else():
    solution = solve(table("TTTT", "", "KS QS JS", "JH QH KH", "KD QD JD", "KC QC JC"), PLENTY)
    assert solution.line[0].target[0] == "h"


@pytest.mark.parametrize("face", ["", "#"])
def test_the_whole_pack_in_one_column(face):
    cards = " ".join(map(down, SUITS)).split()
    assert len(solve(whole("freecell", t5=" ".join(face + card for card in cards)), PLENTY).line) == 52


def test_microsoft_deal_11982_is_lost():
    assert solve(MICROSOFT_11982, PLENTY).verdict == Verdict.LOST


def test_a_full_table_is_unknown_and_still_suggests_a_move(monkeypatch):
    monkeypatch.setattr(driver, "ATTEMPTS", [(100, 10), (2000, 3)])
    solution = solve(MICROSOFT_11982, PLENTY)
    assert solution.verdict == Verdict.UNKNOWN
    assert solution.best in legal_moves(MICROSOFT_11982)


def test_running_out_of_time_is_unknown():
    position = MICROSOFT_11982
    found = search(position, Budget(0))
    assert found.verdict == Verdict.UNKNOWN
    assert found.line
    for move in found.line:
        position = make_move(position, move)
    assert not is_won(position)
