"""What a hint without the solver goes by in FreeCell."""

from itertools import pairwise

from games.engine import Position
from games.engine.cards import is_down
from games.engine.columns import column_progress, next_in_other_colour
from games.engine.habits import Habits

from .rules import COLUMNS


class FreeCellHabits(Habits):
    def progress(self, position: Position) -> int:
        pairs = (pair for column in COLUMNS for pair in pairwise(position[column]))
        in_runs = sum(over in next_in_other_colour(under) for under, over in pairs if not is_down(under))
        return column_progress(position) + in_runs


HABITS = FreeCellHabits()
