"""How far from won a table looks. Only the order of the search depends on this, never a verdict."""

from typing import NamedTuple

import numpy as np

from .kernels import DOWN, FACE, FLOOR, KING, PACK, RANK, Costs

P = dict(
    other=8,
    brk=20,
    higher=4,
    down=6,
    downseq=12,
    floor=8,
    king=0,
    used=16,
    half=300,
    alike=16,
    pool=3,
    pat=5,
    last=15,
    gap=0,
)


class Scoring(NamedTuple):
    lying: Costs  # [under, card]: what it costs that a card lies on another
    worth: Costs  # [the sum of those in a column]: what the column adds to the score


def _lying(under: int, card: int) -> int:
    if under == FLOOR:
        return 1 + P["king"] if card & RANK == KING else P["floor"]
    fall = (under & RANK) - (card & RANK)
    if fall != 1:
        return P["brk"] + (P["higher"] - int(P["gap"] * fall) if fall <= 0 else 0) + (P["down"] if under >= DOWN else 0)
    return (0 if under & FACE == card + 1 else P["other"]) + (P["downseq"] if under >= DOWN else 0)


def scoring() -> Scoring:
    lying = np.array([[_lying(under, card) for card in range(DOWN)] for under in range(2 * DOWN)], np.int16)
    mess = np.arange(PACK * int(lying.max()) + 1)
    worth = P["half"] * np.log1p(mess / P["half"]) * (1 + 60 / P["half"]) + P["used"] * (mess > 0)
    return Scoring(lying, worth.round().astype(np.int16))


SCORING = [scoring()]
