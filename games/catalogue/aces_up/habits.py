"""What a hint without the solver goes by in Aces Up."""

from games.engine import STOCK, Move, Position
from games.engine.habits import Habits

from .plain_win import plain_win
from .rules import COLUMNS, height, tops_of


def _fill(position: Position) -> Move | None:
    """A high card is the hardest to send home, so it is the one to take off others."""
    empty = next((column for column in COLUMNS if not position[column]), None)
    covering = {column: height(top) for column, top in tops_of(position).items() if len(position[column]) > 1}
    return Move(max(covering, key=covering.__getitem__), empty) if empty and covering else None


class AcesUpHabits(Habits):
    def helpful_move(self, position: Position) -> Move | None:
        return self.towards_progress(position) or _fill(position) or (STOCK if position["s"] else None)

    def plain_win(self, position: Position) -> list[Move]:
        return plain_win(position)


HABITS = AcesUpHabits()
