"""Spider's coach is its planner with a long search."""

import math

import numpy as np

from games.coach.coach import CompiledCoach
from games.coach.tables import moves_of, new_line, table_of
from games.coach.view import View
from games.engine import Move

from . import planner

LOOKS = 8000
# planner.py says what each number is. The coach's were tuned by letting it play thousands of shuffles.
COSTS = (13, 400, 170, 110, 10, 10, 16, 0, 35, 40, 550, 120, 40, 1150, 50, 85, 40, 6, 12)
PLAYERS = (
    (4, 150, 20, 150, 200, 200, 60, 30, 10, 0, 0, 100, 0, 50, 50, 900, 300, 0, 0, 0, 0),
    (15, 80, 15, 300, 150, 150, 20, 10, 30, 30, 20, 20, 300, 200, 100, 700, 100, 0, 20, 0, 0),
    (50, 40, *COSTS),
)


class SpiderCoach(CompiledCoach):
    def plan(self, view: View, effort: float = 1, seconds: float = math.inf) -> list[Move]:
        line, style = new_line(), np.array((math.ceil(LOOKS * effort), 0, *COSTS), np.int64)
        return moves_of(view.position.variant, line) if planner.plan(table_of(view.position), style, 0, line) else []


COACH = SpiderCoach(planner.play, PLAYERS)
