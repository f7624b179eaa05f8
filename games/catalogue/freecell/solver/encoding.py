"""From the engine's positions to the kernels' bytes, and from their moves back to the engine's."""

from collections.abc import Iterable

import numpy as np

from games.engine import Card, Move, Position
from games.engine.cards import RANKS, face_up, is_down, suit

from .kernels import CARDS, CELL, EMPTY_COLUMN, FACE_DOWN, HOME, WORDS, Bytes

_CARDS = [rank + each for rank in RANKS for each in "SHCD"]
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}
_BASES = {"t": EMPTY_COLUMN, "c": CELL}


def encode(position: Position) -> Bytes:
    on = np.full(8 * WORDS, HOME, np.uint8)
    for pile in position.named("t") + position.named("c"):
        under = _BASES[pile[0]]
        for card in position[pile]:
            number = _NUMBERS[face_up(card)]
            on[number] = under + FACE_DOWN * is_down(card)
            under = number
    return on


def decode(start: Position, steps: Iterable[tuple[int, Bytes]]) -> list[Move]:
    """The line for encoded moves, each given with the position after it, which shows the cards that went home too."""
    piles = {pile: list(map(face_up, cards)) for pile, cards in start.piles.items()}
    table = start.named("t") + start.named("c")
    line = []

    def play(card: Card, target: str) -> None:
        source = next(pile for pile in table if card in piles[pile])
        at = piles[source].index(card)
        line.append(Move(source, target, len(piles[source]) - at))
        piles[target] += piles[source][at:]
        del piles[source][at:]

    def pile_for(card: Card, target: int) -> str:
        if target == HOME:
            return "h" + suit(card)
        if target < CARDS:
            return next(pile for pile in table if _CARDS[target] in piles[pile])
        return next(pile for pile in table if _BASES[pile[0]] == target and not piles[pile])

    for move, after in steps:
        number, target = divmod(move, 64)
        play(_CARDS[number], pile_for(_CARDS[number], target))
        while ready := [
            top
            for top in (piles[pile][-1] for pile in table if piles[pile])
            if after[_NUMBERS[top]] == HOME and RANKS.index(top[0]) == len(piles["h" + suit(top)])
        ]:
            card = min(ready, key=_NUMBERS.__getitem__)
            play(card, "h" + suit(card))
    return line
