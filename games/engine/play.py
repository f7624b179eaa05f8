"""A game in progress: a position, and the way back to the deal."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .cards import Card
from .collect import collecting_moves
from .errors import Refusal, gettext_noop
from .finish import finishing_moves
from .moves import after_moves, check_in_play
from .notation import COLLECT, REDO, UNDO, Action, Followed, Move, Tap
from .piles import Role, role_of
from .position import Position
from .tap import Tour, tapped_move


class Step(NamedTuple):
    before: Position
    action: Move | str
    after: Position


@dataclass
class Play:
    """Applies actions. A refused one changes nothing.

    A caller that has not loaded the history may give `recall`, which is asked for the position before this one
    when an undo goes back past `earlier`.
    """

    position: Position
    tour: Tour = field(default_factory=Tour)
    earlier: list[Position] = field(default_factory=list)
    recall: Callable[[Position], Position | None] = lambda position: None
    undone: list[Action] = field(default_factory=list)  # the next to redo last
    depth: int = 0  # how many actions stand
    kept_down: dict[Card, int] = field(default_factory=dict)  # cards brought down from home, and at what depth
    made: list[Action] = field(default_factory=list)  # from each of `earlier`, as a log has it

    def act(self, action: Action) -> list[Move]:
        """Apply one action, and return the moves that it became."""
        check_in_play(self.position)
        if action == UNDO:
            self._undo()
            return []
        if action != REDO:
            moves = self._make(action)
            self.undone.clear()
        elif self.undone:
            moves = self._make(self.undone[-1])
            self.undone.pop()
        else:
            raise Refusal(gettext_noop("There is nothing to redo."))
        return moves

    def _make(self, action: Action) -> list[Move]:
        before, first = self.position, action.first if isinstance(action, Followed) else action
        moves = self._moves_of(first)
        after = after_moves(before, moves)  # nothing is refused after this
        self.depth += 1
        if role_of(moves[0].source) is Role.HOME:
            self.kept_down.setdefault(before[moves[0].source][-1], self.depth)
        followers = list(collecting_moves(after, self.kept_down)) if isinstance(action, Followed) else []
        self.position = after_moves(after, followers)
        self.earlier.append(before)
        self.made.append(first if isinstance(first, str) else Followed(moves[0]) if followers else moves[0])
        touring = isinstance(first, Tap) and _stayed(moves[0], before, self.position)
        self.tour = self.tour.after(moves[0]) if touring else Tour()
        return moves + followers

    def _moves_of(self, action: Action) -> list[Move]:
        if isinstance(action, Tap):
            return [tapped_move(self.position, action, self.tour)]
        if isinstance(action, Move):
            return [action]
        if action == COLLECT:
            moves, why_not = list(collecting_moves(self.position)), gettext_noop("No card is safe to send home.")
        else:
            moves = finishing_moves(self.position)
            why_not = gettext_noop("There are still choices to make before Finish can win.")
        if not moves:
            raise Refusal(why_not)
        return moves

    def _undo(self) -> None:
        before = self.earlier.pop() if self.earlier else self.recall(self.position)
        if before is None:
            raise Refusal(gettext_noop("There is nothing to undo."))
        if self.made:
            self.undone.append(self.made.pop())
        self.position, self.tour, self.depth = before, Tour(), self.depth - 1
        self.kept_down = kept_at(self.kept_down, self.depth)


def kept_at(kept_down: dict[Card, int], depth: int) -> dict[Card, int]:
    """Those that had been brought down by an earlier depth."""
    return {card: since for card, since in kept_down.items() if since <= depth}


def _stayed(move: Move, before: Position, after: Position) -> bool:
    """Whether the moved cards lie on their target. They may have completed a suit and left."""
    return len(after[move.target]) > len(before[move.target])
