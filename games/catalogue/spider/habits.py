"""What a hint without the solver goes by in Spider."""

from itertools import pairwise

from games.engine import STOCK, Move, Position
from games.engine.cards import Card, is_down, rank, suit
from games.engine.columns import column_progress
from games.engine.habits import Habits

from .rules import COLUMNS, RULES


def _link(under: Card, over: Card) -> int:
    if rank(under) != rank(over) + 1:
        return 0
    return 4 if suit(under) == suit(over) else 1


def _fill(position: Position) -> Move | None:
    """The cheapest way to fill an empty column for the next deal."""
    empty = next((column for column in COLUMNS if not position[column]), None)
    if not empty or not position["s"]:
        return None
    fills = []
    for column in COLUMNS:
        if len(cards := position[column]) > 1:
            size = min(RULES.run_size(position, column), len(cards) - 1)
            cost = -1 if is_down(cards[-size - 1]) else _link(cards[-size - 1], cards[-size])
            fills.append((cost, Move(column, empty, size)))
    return min(fills)[1] if fills else None


class SpiderHabits(Habits):
    def helpful_move(self, position: Position) -> Move | None:
        return self.towards_progress(position) or _fill(position) or (STOCK if position["s"] else None)

    def progress(self, position: Position) -> int:
        # Emptying a column gains nothing if the same cards must be split again to fill it for the deal.
        while fill := _fill(position):
            position = RULES.apply(position, fill)
        pairs = (pair for column in COLUMNS for pair in pairwise(position[column]))
        return column_progress(position) + sum(_link(under, over) for under, over in pairs if not is_down(under))


HABITS = SpiderHabits()
