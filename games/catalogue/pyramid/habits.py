"""What a hint without the solver goes by in Pyramid."""

from games.engine import Position
from games.engine.cards import KING, rank
from games.engine.habits import Habits

from .rules import PLACES, RULES


class PyramidHabits(Habits):
    def stock_helps(self, position: Position) -> bool:
        """The stock comes round for ever, so it is worth turning only while it holds a partner."""
        wanted = {KING - rank(card) for pile, card in RULES.free_cards(position).items() if pile in PLACES}
        return any(rank(card) in wanted for card in position["s"] + position["w"])


HABITS = PyramidHabits()
