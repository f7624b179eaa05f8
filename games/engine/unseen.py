"""The cards that a player cannot know."""

from .cards import is_down
from .position import Position


def unseen_slots(position: Position) -> list[tuple[str, int]]:
    """A stock that comes round counts as seen, since anybody may look through it for nothing."""
    known = "s" if position.variant.rules.stock_comes_round else ""
    piles = position.piles.items()
    return [(pile, at) for pile, cards in piles if pile != known for at, card in enumerate(cards) if is_down(card)]


def unseen_count(position: Position) -> int:
    return len(unseen_slots(position))
