"""A game in progress: a position, and the way back to the deal."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .errors import Refusal, gettext_noop
from .finish import finishing_moves
from .moves import check_in_play, make_move
from .notation import UNDO, Action, Move, Tap
from .position import Position
from .tap import Tour, tapped_move


class Step(NamedTuple):
    before: Position
    action: Move | str
    after: Position


@dataclass
class Play:
    """Applies actions. A refused one changes nothing.

    A stored game need not load its history: `recall` is asked for the position before this one
    when an undo goes back past `earlier`.
    """

    position: Position
    tour: Tour = field(default_factory=Tour)
    earlier: list[Position] = field(default_factory=list)
    recall: Callable[[Position], Position | None] = lambda position: None

    def act(self, action: Action) -> list[Move]:
        """Apply one action, and return the moves that it became."""
        check_in_play(self.position)
        if action == UNDO:
            self._undo()
            return []
        if isinstance(action, Tap):
            moves = [tapped_move(self.position, action, self.tour)]
        elif isinstance(action, Move):
            moves = [action]
        elif not (moves := finishing_moves(self.position)):
            raise Refusal(gettext_noop("There are still choices to make before Finish can win."))
        before = self.position
        for move in moves:
            self.position = make_move(self.position, move)
        self.earlier.append(before)
        touring = isinstance(action, Tap) and _stayed(moves[0], before, self.position)
        self.tour = self.tour.after(moves[0]) if touring else Tour()
        return moves

    def _undo(self) -> None:
        before = self.earlier.pop() if self.earlier else self.recall(self.position)
        if before is None:
            raise Refusal(gettext_noop("There is nothing to undo."))
        self.position, self.tour = before, Tour()


def _stayed(move: Move, before: Position, after: Position) -> bool:
    """Whether the moved cards lie on their target. They may have completed a suit and left."""
    return len(after[move.target]) > len(before[move.target])
