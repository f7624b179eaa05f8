"""Finish: the end of a game that needs no more choices."""

from .cards import is_down
from .moves import rules_of
from .notation import STOCK, Move
from .piles import Role
from .position import Position


def finishing_moves(position: Position) -> list[Move]:
    """The moves that Finish would make. None at all if it is not offered."""
    if any(is_down(card) for column in position.having(Role.COLUMN) for card in position[column]):
        return []
    rules = rules_of(position.variant)
    moves: list[Move] = []
    stock_sizes: set[int] = set()  # met since a card last moved; a repeat means the stock is going round
    while not rules.is_won(position):
        move = rules.finishing_move(position)
        if move is None or (move == STOCK and len(position["s"]) in stock_sizes):
            return []
        stock_sizes = stock_sizes | {len(position["s"])} if move == STOCK else set()
        moves.append(move)
        position = rules.apply(position, move)
    return moves
