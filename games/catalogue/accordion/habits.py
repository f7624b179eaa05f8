"""What a hint without the solver goes by in Accordion."""

from games.engine import STOCK, Move, Position, legal_moves
from games.engine.habits import Habits

from .rules import RULES


class AccordionHabits(Habits):
    def helpful_move(self, position: Position) -> Move | None:
        jumps = [move for move in legal_moves(position) if move != STOCK]
        best = min(jumps, key=lambda move: RULES.tap_order(position, move), default=None)
        return best or (STOCK if position["s"] else None)

    def obvious_moves(self, position: Position) -> list[Move]:
        """Dealing closes no jump, so none need come first."""
        return []


HABITS = AccordionHabits()
