"""Collect: sending home the cards that no win could need on the table."""

from collections.abc import Container, Iterator

from .cards import Card
from .notation import Move
from .position import Position


def collecting_moves(position: Position, kept_down: Container[Card] = ()) -> Iterator[Move]:
    """One after another, since each may free the next."""
    rules = position.variant.rules
    while move := next(
        (each for each in rules.safe_moves(position) if position[each.source][-1] not in kept_down), None
    ):
        yield move
        position = rules.apply(position, move)
