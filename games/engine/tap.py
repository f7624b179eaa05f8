"""Where a tapped card goes."""

from collections.abc import Iterable
from typing import NamedTuple

from .errors import Refusal, gettext_noop
from .moves import check_in_play, legal_moves, rules_of
from .notation import Move, Tap
from .piles import Role, role_of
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
        role = role_of(move.target)
        turn = visited.index(move.target) if role is Role.COLUMN and move.target in visited else -1
        return role is not Role.HOME, role is Role.CELL, turn, *rules.tap_order(position, move)

    moves = list(moves)
    return sorted(moves, key=order) if len(moves) > 1 else moves


def tapped_move(position: Position, tap: Tap, tour: Tour) -> Move:
    check_in_play(position, tap.source)
    rules = rules_of(position.variant)
    of_the_run = (move for move in legal_moves(position) if move.target and (move.source, move.size) == tap)
    moves = list(filter(rules.tap_makes, of_the_run))
    if not moves:
        rules.why_stuck(position, tap.source, tap.size)
        raise Refusal(gettext_noop("That card has nowhere to go."))
    return in_tap_order(position, moves, tour)[0]
