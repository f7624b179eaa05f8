"""Between the engine's positions and moves and the kernels' numbers."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from games.engine import STOCK, Card, Move, Position
from games.engine.cards import SUITS, face_up, is_down, rank, suit

from .kernels import COLUMNS, DEAL, DOWN, SUIT, TABLE, Records, appraise
from .scoring import LYING

NO_STEP = -1


def _encoded(card: Card) -> int:
    return rank(card) + SUIT * SUITS.index(suit(card)) + DOWN * is_down(card)


def encode_table(position: Position) -> Records:
    """The columns, as an array of one table."""
    columns = [position[column] for column in position.named("t")]
    cards = [_encoded(card) for column in columns for card in column]
    tables = np.zeros(1, TABLE)
    tables["starts"][0, 1:] = list(accumulate(map(len, columns)))
    tables["cards"][0, : len(cards)] = cards
    tables["step"] = NO_STEP
    appraise(tables[0], LYING)
    return tables


def encode_rows(position: Position) -> list[NDArray[np.uint8]]:
    """The stock, a deal at a time. The last may be short."""
    cards = [_encoded(face_up(card)) for card in reversed(position["s"])]
    return [np.array(cards[start : start + COLUMNS], np.uint8) for start in range(0, len(cards), COLUMNS)]


def line_to(step: int, trail: Records) -> list[Move]:
    line = []
    while step != NO_STEP:
        step, move = trail[step].item()
        line.append(STOCK if move == DEAL else Move(f"t{(move >> 4 & 15) + 1}", f"t{(move & 15) + 1}", move >> 8))
    return line[::-1]
