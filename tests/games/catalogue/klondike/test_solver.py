import math
import random
from collections import Counter
from statistics import median

import pytest

from games.catalogue.klondike.solver import search
from games.catalogue.klondike.solver.encoding import decode, encode
from games.catalogue.klondike.solver.searches import beam, depth_first
from games.catalogue.klondike.solver.shortening import shortened
from games.engine import VARIANTS, Verdict, is_won, legal_moves, make_move, read_position
from games.engine.cards import RANKS, SUITS, face_down, is_down, rank
from games.engine.columns import next_in_other_colour
from games.solver import solve
from games.solver.search import Budget
from tests.games.engine.tables import shuffled, up, whole
from tests.games.solver.exhaustive import exhaustive_verdict

BOTH = ["klondike-1", "klondike-3"]
NO_LIMIT = Budget(math.inf)


def small_position(chance, variant, cards_out):
    """Low cards tend to be buried, so that many are lost. Any card may be face down, or start a run."""
    heights = dict.fromkeys(SUITS, 13)
    for _ in range(cards_out):
        heights[chance.choice([suit for suit in SUITS if heights[suit]])] -= 1
    piles = {"h" + suit: [each + suit for each in RANKS[:height]] for suit, height in heights.items()}
    cards = [each + suit for suit, height in heights.items() for each in RANKS[height:]]
    chance.shuffle(cards)
    waste, stock = chance.randint(0, cards_out // 4), chance.randint(0, cards_out // 4)
    piles["w"], piles["s"], cards = cards[:waste], cards[waste : waste + stock], cards[waste + stock :]
    cards.sort(key=lambda card: rank(card) + chance.uniform(0, 12), reverse=True)
    columns = [piles.setdefault(f"t{number}", []) for number in range(1, chance.choice([3, 8, 8, 8]))]
    while cards:
        column, card = chance.choice(columns), cards.pop()
        column.append(face_down(card) if chance.random() < 0.6 else card)
        if chance.random() < 0.3 and (fitting := [each for each in cards if each in next_in_other_colour(card)]):
            column.append(fitting[0])
            cards.remove(fitting[0])
    return read_position(VARIANTS[variant], {pile: " ".join(cards) for pile, cards in piles.items()})


def wins(position, line):
    for move in line:
        position = make_move(position, move)
    return is_won(position)


def proved(position):
    """The depth-first search's own verdict, which the beam would hide by winning first."""
    verdict, steps = depth_first(*encode(position), 100_000, NO_LIMIT)
    assert wins(position, decode(position, steps)) == (verdict == Verdict.WINNABLE)
    return verdict


def wins_without(start, barred):
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if is_won(position):
            return True
        fresh = {make_move(position, move) for move in legal_moves(position) if not barred(position, move)} - seen
        seen |= fresh
        waiting += fresh
    return False


def ending(variant, tops, **piles):
    """A position with home built up to the given cards."""
    return whole(variant, **{"h" + card[1]: up(card[1], card[0]) for card in tops.split()}, **piles)


def splits_a_run(position, move):
    cards = position[move.source]
    if not move.source[0] == move.target[:1] == "t" or len(cards) == move.size:
        return False
    under = cards[-move.size - 1]
    return not is_down(under) and cards[-move.size] in next_in_other_colour(under)


@pytest.mark.parametrize("variant", BOTH)
def test_verdicts_agree_with_plain_exhaustive_search(variant):
    chance, verdicts = random.Random(variant), Counter()
    for _ in range(400):
        position = small_position(chance, variant, chance.randint(8, 32))
        verdict = proved(position)  # a win has been replayed, so only a loss needs a second opinion
        if verdict == Verdict.LOST:
            verdict = exhaustive_verdict(position, 1000)
            assert verdict != Verdict.WINNABLE, position.written()
        verdicts[verdict] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.LOST]) >= 15


@pytest.mark.parametrize("variant", BOTH)
def test_the_proving_rules_drop_no_win_that_the_beam_finds(variant):
    chance, verdicts = random.Random(variant), Counter()
    for _ in range(300):
        position = small_position(chance, variant, chance.randint(20, 40))
        verdicts[beam(*encode(position), 30, NO_LIMIT).verdict, proved(position)] += 1
    assert not verdicts[Verdict.WINNABLE, Verdict.LOST]
    assert min(verdicts[Verdict.WINNABLE, Verdict.WINNABLE], verdicts[Verdict.UNKNOWN, Verdict.LOST]) >= 30


@pytest.mark.parametrize("variant", BOTH)
def test_a_win_that_needs_a_card_back_from_home(variant):
    position = ending(variant, "QS JH KD TC", t1="#JC #KC QH #KH #KS QC")
    assert not wins_without(position, lambda _, move: move.source[0] == "h")
    assert proved(position) == solve(position, math.inf).verdict == Verdict.WINNABLE


@pytest.mark.parametrize("variant", BOTH)
def test_a_win_that_needs_part_of_a_run_moved(variant):
    position = ending(variant, "7S QH 6D JC", w="9S", t1="#8D #TS QS JD KD #9D #QC 8S #KS #KH TD #7D #QD JS KC")
    assert not wins_without(position, splits_a_run)
    assert proved(position) == solve(position, math.inf).verdict == Verdict.WINNABLE


@pytest.mark.parametrize(("variant", "verdict"), [("klondike-1", Verdict.WINNABLE), ("klondike-3", Verdict.LOST)])
def test_turning_three_can_keep_a_card_out_of_reach(variant, verdict):
    position = ending(variant, "QS 8H KD 9C", w="KS JC", t1="9H TC QH KH #KC TH #JH QC")
    assert proved(position) == solve(position, math.inf).verdict == verdict
    assert verdict == Verdict.WINNABLE or exhaustive_verdict(position) == verdict


@pytest.mark.parametrize("variant", BOTH)
def test_deals_are_won_in_few_moves(variant):
    solutions = [solve(shuffled(variant, seed), math.inf) for seed in range(12)]
    lengths = [len(solution.line) for solution in solutions if solution.verdict == Verdict.WINNABLE]
    assert len(lengths) >= 8
    assert median(lengths) <= 135


def test_a_depth_first_win_is_shortened_and_still_wins():
    position = shuffled("klondike-1", 1)
    steps = depth_first(*encode(position), 100_000, NO_LIMIT).steps
    line = decode(position, shortened(*encode(position), steps, NO_LIMIT))
    assert wins(position, line)
    assert len(line) < len(decode(position, steps))


def test_a_full_table_proves_nothing():
    assert depth_first(*encode(shuffled("klondike-3", 1)), 16, NO_LIMIT).verdict == Verdict.UNKNOWN


def test_with_no_time_there_is_still_a_move_to_show():
    position = shuffled("klondike-3", 1)
    verdict, line = search(position, Budget(0))
    assert verdict == Verdict.UNKNOWN
    assert line[0] in legal_moves(position)


@pytest.mark.parametrize("variant", BOTH)
@pytest.mark.parametrize("pile", ["s", "w", "t4"])
def test_the_whole_pack_in_one_pile(variant, pile):
    position = whole(variant, **{pile: " ".join(reversed(VARIANTS[variant].pack))})
    verdict, line = search(position, NO_LIMIT)
    assert verdict == Verdict.WINNABLE
    assert wins(position, line)
