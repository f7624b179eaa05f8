"""FreeCell's numbered deals, which are Microsoft's."""

from games.engine.cards import RANKS, Cards

LAST_DEAL = 1_000_000


def numbered_deck(number: int) -> Cards:
    left = [rank + suit for rank in RANKS for suit in "CDHS"]
    deck, state = [], number
    while left:
        state = (state * 214013 + 2531011) % 2**31
        drawn = (state >> 16) % len(left)
        left[drawn], left[-1] = left[-1], left[drawn]
        deck.append(left.pop())
    return tuple(deck)
