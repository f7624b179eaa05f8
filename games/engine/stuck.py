"""Whether the cards that a player has seen allow no progress."""

from functools import lru_cache

from .cards import Cards, is_down
from .habits import habits_of
from .moves import legal_moves
from .notation import STOCK
from .piles import role_of
from .position import Position
from .unseen import unseen_count

# This runs after every move, so a table that offers more than this is taken to have a way on.
MOST_FIRST_MOVES, MOST_POSITIONS = 7, 300


@lru_cache(4096)
def _as_seen(cards: Cards) -> Cards:
    return tuple("#" if is_down(card) else card for card in cards)


def _shape(position: Position) -> object:
    """The same for positions that differ only in face-down cards, or in which column or cell holds what."""
    return tuple(sorted([(role_of(pile), _as_seen(cards)) for pile, cards in position.piles.items()]))


def is_stuck(start: Position, stock_seen: bool) -> bool:
    """True only if every move has been tried, and none leads nearer to a win or to a card that has not been seen."""
    rules, habits = start.variant.rules, habits_of(start.variant.game)
    if rules.is_won(start) or (rules.stock_comes_round and start["s"] and not stock_seen):
        return False
    if habits.stock_helps(start):
        return False
    work, unseen = rules.work_left(start), unseen_count(start)
    reached, shapes = [start], {_shape(start)}
    for tried, position in enumerate(reached):
        for move in legal_moves(position):
            if move == STOCK or (shape := _shape(after := rules.apply(position, move))) in shapes:
                continue
            if rules.work_left(after) < work or unseen_count(after) < unseen or habits.stock_helps(after):
                return False
            reached.append(after)
            shapes.add(shape)
            if len(reached) > (MOST_POSITIONS if tried else 1 + MOST_FIRST_MOVES):
                return False
    return True
