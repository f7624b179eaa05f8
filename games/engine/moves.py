"""Dealing and moving, whichever the game."""

from collections.abc import Iterable, Sequence
from functools import reduce

from .cards import Card
from .errors import Refusal, gettext_noop
from .notation import STOCK, Move
from .position import Position
from .rules import Rules
from .variants import Variant


def rules_of(variant: Variant) -> Rules:
    return variant.rules


def deal(variant: Variant, deck: Sequence[Card]) -> Position:
    return rules_of(variant).deal(variant, tuple(deck))


def is_won(position: Position) -> bool:
    return rules_of(position.variant).is_won(position)


def legal_moves(position: Position) -> list[Move]:
    rules = rules_of(position.variant)
    return [] if rules.is_won(position) else list(rules.moves(position))


def check_in_play(position: Position, *piles: str) -> None:
    """Refuse anything in a won game, and any pile that is not on the table."""
    if is_won(position):
        raise Refusal(gettext_noop("This game is won already."))
    for pile in piles:
        if pile not in position.piles:
            raise Refusal(gettext_noop("There is no pile %(pile)s on this table."), pile=pile)


def make_move(position: Position, move: Move) -> Position:
    """The position after a move, or a Refusal that says why not."""
    check_in_play(position, *(() if move == STOCK else (move.source, move.target)))
    if move == STOCK and "s" not in position.piles:
        raise Refusal(gettext_noop("This game has no stock."))
    rules = rules_of(position.variant)
    rules.check(position, move)
    return rules.apply(position, move)


def after_moves(position: Position, moves: Iterable[Move]) -> Position:
    return reduce(make_move, moves, position)


def without_loops(position: Position, line: Iterable[Move]) -> tuple[tuple[Move, ...], Position]:
    """A line that meets no position twice, since hints look their move up by position, and where it ends."""
    next_step: dict[Position, tuple[Move, Position]] = {}
    start = position
    for move in line:
        after = make_move(position, move)
        next_step[position] = move, after
        position = after
    moves = []
    while start != position:
        move, start = next_step[start]
        moves.append(move)
    return tuple(moves), position
