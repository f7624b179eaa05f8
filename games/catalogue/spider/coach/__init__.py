"""Spider's coach is its planner with a long search."""

import math

import numpy as np

from games.coach.coach import CompiledCoach
from games.coach.tables import moves_of, new_line, styles, table_of
from games.coach.view import View
from games.engine import Move

from . import planner

LOOKS = 8000
PLAYERS = styles(
    {
        planner.LOOKS: (4, 15, 50),  # positions looked at for one plan
        planner.WHIM: (150, 80, 40),  # how much a table's cost varies by chance
        planner.A_MOVE: (20, 15, 13),  # the cost of a move
        planner.ON_OTHER_SUIT: (150, 300, 400),  # of a card on the next rank in another suit
        planner.ON_WRONG_RANK: (200, 150, 170),  # on any other face-up card
        planner.ON_FACE_DOWN: (200, 150, 110),  # on a face-down card
        planner.ON_FLOOR: (60, 20, 10),  # at the foot of a column
        planner.KING_ON_FLOOR: (30, 10, 10),  # the same, for a king
        planner.FOR_A_RANK: (10, 30, 16),  # more for each rank of a card that is not in a run
        planner.FOR_A_KING: (0, 30, 0),  # more if it is a king
        planner.FOR_HIGHER: (0, 20, 35),  # more if it is higher than the card that it lies on
        planner.FACE_DOWN: (100, 20, 40),  # the cost of a face-down card
        planner.CLUTTER: (0, 300, 550),  # of a column, by the root of its pieces, which keeps rubbish together
        planner.FIRST_GAP: (50, 200, 120),  # the gain from the first empty column
        planner.NEXT_GAP: (50, 100, 40),  # from each further one
        planner.TURN_UP: (900, 700, 1150),  # from a card turned up
        planner.WHOLE_SUIT: (300, 100, 50),  # from a whole suit
        planner.VARIETY: (0, 0, 85),  # from each different rank on top
        planner.LENGTH: (0, 20, 40),  # from a run, by the square of its length
        planner.BURYING: (0, 0, 6),  # the cost of a piece in a column that hides cards
        planner.KING_BURYING: (0, 0, 12),  # of a king, for each card that it hides
    }
)
# The coach weighs a table as the last player does. Those weights were tuned by letting it play thousands of shuffles.
COSTS = PLAYERS[-1][planner.A_MOVE :]


class SpiderCoach(CompiledCoach):
    judges = 2  # the third takes twice as long as both

    def plan(self, view: View, effort: float = 1, seconds: float = math.inf) -> list[Move]:
        line, style = new_line(), np.array((math.ceil(LOOKS * effort), 0, *COSTS), np.int64)
        return moves_of(view.position.variant, line) if planner.plan(table_of(view.position), style, 0, line) else []


COACH = SpiderCoach(planner.play, PLAYERS, pace=1300)
