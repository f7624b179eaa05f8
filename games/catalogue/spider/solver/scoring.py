"""How far from won a table looks. Only the order of the search depends on this, never a verdict."""

import numpy as np

from .kernels import DOWN, FACE, FLOOR, KING, RANK

# What a card costs, by what it lies on. An empty column is worth no more than the cost of filling it:
# a bonus makes the search hoard columns, and it wins far fewer deals.
ON_FLOOR, KING_ON_FLOOR = 6, 2
ON_OTHER_SUIT = 12
ON_WRONG_RANK = 20
ON_FACE_DOWN = 3  # on top of the cost of a wrong rank
ON_FACE_DOWN_NEXT_RANK = 11  # on top of the cost of another suit, if any


def _cost(under: int, card: int) -> int:
    if under == FLOOR:
        return KING_ON_FLOOR if card & RANK == KING else ON_FLOOR
    if under & RANK != (card & RANK) + 1:
        return ON_WRONG_RANK + ON_FACE_DOWN * (under >= DOWN)
    return ON_OTHER_SUIT * (under & FACE != card + 1) + ON_FACE_DOWN_NEXT_RANK * (under >= DOWN)


LYING = np.array([[_cost(under, card) for card in range(DOWN)] for under in range(2 * DOWN)], np.int16)
