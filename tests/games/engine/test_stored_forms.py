from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import VARIANTS
from games.engine.stored_forms import dump_position, dump_takeback, dump_tour, load_position, load_tour, take_back
from games.engine.tap import Tour
from tests.games.engine.tables import corner, played, row
from tests.games.engine.walks import WINNING_PATHS, walks


def in_order(position):
    """Equal positions may differ in the order of their piles, which is the order on the table."""
    return position.variant, list(position.piles.items())


def check_round_trips(path):
    for before, after in pairwise(path):
        stored = load_position(after.variant, dump_position(after))
        assert in_order(stored) == in_order(after)
        assert in_order(take_back(stored, dump_takeback(before, after))) == in_order(before)


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=8)
@given(data=st.data())
def test_positions_and_takebacks_round_trip_in_random_play(variant, data):
    check_round_trips(data.draw(walks(variant)))


@pytest.mark.parametrize("variant", WINNING_PATHS)
def test_positions_and_takebacks_round_trip_through_a_won_game(variant):
    check_round_trips(WINNING_PATHS[variant])


def test_the_stored_form_of_a_position_lists_empty_piles_too():
    assert dump_position(row("KS 4H")) == "s/p1 KS/p2 4H"


def test_a_takeback_holds_only_what_the_move_changed():
    before = corner("klondike-1", t1="9S", t2="#2C #QD 8H 7C", t3="KS")
    assert dump_takeback(before, played(before, "t2-t1x2").position) == "t1 1/t2 1 #QD 8H 7C"


@pytest.mark.parametrize(("tour", "text"), [(Tour(), ""), (Tour(2, ("t10", "t3")), "2 t10 t3")])
def test_a_round_of_taps_round_trips(tour, text):
    assert (dump_tour(tour), load_tour(text)) == (text, tour)
