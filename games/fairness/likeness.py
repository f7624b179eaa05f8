"""How like one line of moves is to another, whichever columns the cards went through."""

from collections.abc import Iterable, Sequence

from games.engine.finish import finishing_moves
from games.engine.moves import make_move, without_loops
from games.engine.notation import STOCK, Move
from games.engine.piles import Role, role_of
from games.engine.position import Position

LEAST_CHOICES = 12  # fewer say nothing about who chose them


def cards_of(position: Position, move: Move) -> str:
    """A move as its card and what that goes on."""
    move = min(position.variant.rules.spellings(move))
    role, onto = role_of(move.target), position[move.target]
    return position[move.source][-move.size] + (onto[-1] if onto and role is not Role.HOME else role)


def is_a_choice(position: Position, move: Move) -> bool:
    """Safe cards may go home by themselves, and so at other moments."""
    return move != STOCK and move not in position.variant.rules.safe_moves(position)


def choices_in(position: Position, line: Iterable[Move]) -> list[str]:
    """The moves of cards, up to where Finish is offered. Moves that only go round in a circle are left out."""
    made = []
    for move in without_loops(position, line)[0]:
        if finishing_moves(position):
            break
        if is_a_choice(position, move):
            made.append(cards_of(position, move))
        position = make_move(position, move)
    return made


def share_in_order(own: Sequence[str], other: Sequence[str]) -> float:
    """The share of `own` that is in `other` in the same order. Each bit of `row` is a cell of the usual table."""
    places: dict[str, int] = {}
    for at, move in enumerate(own):
        places[move] = places.get(move, 0) | 1 << at
    row = whole = (1 << len(own)) - 1
    for move in other:
        matched = row & places.get(move, 0)
        row = (row + matched | row - matched) & whole
    return 1 - row.bit_count() / len(own) if own else 0
