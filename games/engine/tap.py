"""Where a tapped card goes."""

from collections.abc import Iterable
from typing import NamedTuple

from .errors import Refusal, gettext_noop
from .moves import check_in_play, legal_moves, rules_of
from .notation import Move, Tap
from .position import Position


class Tour(NamedTuple):
    """The piles that one run has been tapped through, oldest first. It lies on the last."""

    size: int = 0
    piles: tuple[str, ...] = ()

    def visited_by(self, source: str, size: int) -> tuple[str, ...]:
        return self.piles if (self.piles[-1:], self.size) == ((source,), size) else (source,)

    def after(self, move: Move) -> "Tour":
        earlier = (pile for pile in self.visited_by(move.source, move.size) if pile != move.target)
        return Tour(move.size, (*earlier, move.target))


def in_tap_order(position: Position, moves: Iterable[Move], tour: Tour) -> list[Move]:
    """One run's moves, best first. Columns that repeated taps have visited wait their turn."""
    rules = rules_of(position.variant)

    def order(move: Move) -> tuple[int, ...]:
        visited = tour.visited_by(move.source, move.size)
        kind = "htpc".index(move.target[0])
        turn = visited.index(move.target) if move.target[0] == "t" and move.target in visited else -1
        return kind, turn, *rules.tap_order(position, move)

    moves = list(moves)
    return sorted(moves, key=order) if len(moves) > 1 else moves


def _gets_anywhere(move: Move) -> bool:
    """A card may be dragged from one cell to another, but a tap does not take it there."""
    return bool(move.target) and not move.source[0] == move.target[0] == "c"


def tapped_move(position: Position, tap: Tap, tour: Tour) -> Move:
    check_in_play(position, tap.source)
    moves = [move for move in legal_moves(position) if (move.source, move.size) == tap and _gets_anywhere(move)]
    if not moves:
        rules_of(position.variant).why_stuck(position, tap.source, tap.size)
        raise Refusal(gettext_noop("That card has nowhere to go."))
    return in_tap_order(position, moves, tour)[0]
