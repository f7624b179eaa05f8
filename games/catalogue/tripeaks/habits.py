"""What a hint without the solver goes by in TriPeaks."""

from games.engine import STOCK, Move, Position
from games.engine.cards import is_down
from games.engine.habits import Habits

from .rules import PLACES, RULES

LOOK_AHEAD = 4  # cards


def _longest_chain(position: Position, known: frozenset[str], most: int) -> tuple[int, Move | None]:
    """How many of the known places can be played one after another, and the first move."""
    chains: list[tuple[int, Move | None]] = [(0, None)]
    for move in RULES.moves(position) if most else ():
        if move.source in known:
            chains.append((1 + _longest_chain(RULES.apply(position, move), known, most - 1)[0], move))
    return max(chains, key=lambda chain: chain[0])


class TriPeaksHabits(Habits):
    def helpful_move(self, position: Position) -> Move | None:
        known = frozenset(place for place in PLACES if not any(map(is_down, position[place])))
        return _longest_chain(position, known, LOOK_AHEAD)[1] or (STOCK if position["s"] else None)


HABITS = TriPeaksHabits()
