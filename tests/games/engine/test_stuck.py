"""The notice of a dead end is never wrong, and knows no hidden card."""

import random

import pytest

from games.coach import coach_of
from games.coach.view import View
from games.deals.shuffle import shuffled
from games.engine import VARIANTS, Verdict, deal, make_move, read_actions, read_numbered_deck
from games.engine.moves import after_moves
from games.engine.stuck import is_stuck
from games.solver import solve
from tests.won_deals import WON_DEALS

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)


def lost_games(variant, count):
    """The positions of games that a fallible player did not win."""
    coach = coach_of(variant.game)
    for seed in range(count):
        positions = [deal(variant, shuffled(variant, f"stuck {seed}").split())]
        line, left = coach.play(positions[0], coach.players[0], seed)
        for move in line:
            positions.append(make_move(positions[-1], move))
        if left:
            yield positions


@every_variant
def test_it_is_not_given_on_the_way_to_a_win(variant):
    position = deal(variant, WON_DEALS[variant.name]["deck"].split())
    for move in read_actions(WON_DEALS[variant.name]["line"]):
        assert not is_stuck(position := make_move(position, move), True)


@every_variant
def test_it_finds_dead_ends_that_are_lost_whatever_lies_face_down(variant):
    found = [each for game in lost_games(variant, 60) for each in game[-4:] if is_stuck(each, True)]
    assert found
    for position in found[:25]:
        for guess in position, *View.of(position).guesses(2, random.Random(0)):
            assert is_stuck(guess, True)
            assert solve(guess, 5).verdict == Verdict.LOST


@pytest.mark.parametrize("variant", ["klondike-1", "klondike-3", "pyramid"])
def test_a_stock_that_has_not_been_seen_may_hold_anything(variant):
    ends = [game[-1] for game in lost_games(VARIANTS[variant], 30) if game[-1]["s"] and is_stuck(game[-1], True)]
    assert ends and not any(is_stuck(position, False) for position in ends)


def test_the_same_table_is_searched_once():
    variant = VARIANTS["freecell"]
    line = read_actions("t8-c2 t3-c3 t5-c1 t4-hD t1-c4 c4-t8 t6-c4 t4-hD c1-t7 t6-c1")
    is_stuck.cache_clear()
    for _ in range(3):
        is_stuck(after_moves(deal(variant, read_numbered_deck(variant, "4")), line), False)
    assert is_stuck.cache_info().misses == 1
