"""Chains: cards played from the peaks one after another, with no tap on the stock between."""

from collections.abc import Sequence

from games.engine import Card, Position

from .rules import PLACES


def chains_of(position: Position, deck: Sequence[Card]) -> list[int]:
    """The length of each so far. The last is the one that is growing."""
    from_peaks, chains = set(deck[: len(PLACES)]), [0]
    for card in position["w"]:
        if card in from_peaks:
            chains[-1] += 1
        else:
            chains.append(0)
    return chains
