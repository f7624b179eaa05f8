"""Random games, for property tests."""

import random

from hypothesis import strategies as st

from games.engine import VARIANTS, deal, legal_moves, make_move, read_actions, read_deck
from tests.games.engine.tables import shuffled
from tests.won_deals import WON_DEALS


def winning_path(variant):
    """Every position from the deal to the win."""
    path = [deal(VARIANTS[variant], read_deck(VARIANTS[variant], WON_DEALS[variant]["deck"]))]
    for move in read_actions(WON_DEALS[variant]["line"]):
        path.append(make_move(path[-1], move))
    return path


WINNING_PATHS = {variant: winning_path(variant) for variant in WON_DEALS}


@st.composite
def walks(draw, variant, longest=60):
    """Positions one random move apart, from a deal or from part of the way to a win."""
    chance = random.Random(draw(st.integers()))
    path = WINNING_PATHS.get(variant)
    walk = [chance.choice(path[:-1]) if path and chance.random() < 0.6 else shuffled(variant, chance.random())]
    while len(walk) <= longest and (moves := legal_moves(walk[-1])):
        walk.append(make_move(walk[-1], chance.choice(moves)))
    return walk
