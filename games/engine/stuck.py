"""Whether the cards that a player has seen allow no progress."""

from collections import deque
from functools import lru_cache

from .cards import Cards, is_down
from .habits import distinct_moves, habits_of
from .notation import Move
from .piles import Role, role_of
from .position import Position
from .unseen import unseen_count

# This runs after every move, so a table that offers more than this is taken to have a way on.
# Trying one position takes up to 0.4 ms.
MOST_FIRST_MOVES, MOST_POSITIONS = 7, 300


@lru_cache(4096)
def _as_seen(cards: Cards) -> Cards:
    return tuple("#" if is_down(card) else card for card in cards)


def _shape(position: Position) -> object:
    """The same for positions that differ only in face-down cards, or in which column or cell holds what."""
    return tuple(sorted([(role_of(pile), _as_seen(cards)) for pile, cards in position.piles.items()]))


def _is_obvious(position: Position, move: Move) -> bool:
    """It goes home, or comes off a face-down card."""
    left = position[move.source][: -move.size]
    return role_of(move.target) is Role.HOME or (bool(left) and is_down(left[-1]))


@lru_cache(256)  # a table is drawn again for each hint, refusal and reload
def is_stuck(start: Position, stock_seen: bool) -> bool:
    """True only if every move has been tried, and none leads nearer to a win or to a card that has not been seen."""
    rules, habits = start.variant.rules, habits_of(start.variant.game)
    if rules.is_won(start) or (rules.stock_comes_round and start["s"] and not stock_seen):
        return False
    if habits.stock_helps(start):
        return False
    work, unseen = rules.work_left(start), unseen_count(start)

    def is_a_way_on(after: Position) -> bool:
        return rules.work_left(after) < work or unseen_count(after) < unseen or habits.stock_helps(after)

    moves = distinct_moves(start)
    if len(moves) > MOST_FIRST_MOVES or any(
        is_a_way_on(rules.apply(start, each)) for each in moves if _is_obvious(start, each)
    ):
        return False
    # Digging on in one pile is the likeliest way to a card that can go home or turn up.
    waiting, shapes = deque((start, move) for move in moves), {_shape(start)}
    while waiting:
        position, move = waiting.popleft()
        if (shape := _shape(after := rules.apply(position, move))) in shapes:
            continue
        if is_a_way_on(after) or len(shapes) >= MOST_POSITIONS:
            return False
        shapes.add(shape)
        for each in distinct_moves(after):
            (waiting.appendleft if each.source == move.source or _is_obvious(after, each) else waiting.append)(
                (after, each)
            )
    return True
