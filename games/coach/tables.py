"""Positions and lines as the numbers that compiled players use.

A table has a row for each of the rules' piles: its size, and then its cards from the bottom up. A card is its rank,
plus SUIT for each step in `SUITS`, plus DOWN if it is face down. A line is its length and then its moves.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from games.engine import STOCK, Move, Position, Variant
from games.engine.cards import PACK, SUITS, face_down, rank, suit
from games.solver.kernel import kernel

Table = NDArray[np.uint8]
Line = NDArray[np.int32]
Style = NDArray[np.int64]  # one player's weights, which each game's kernel names

RANK, SUIT, DOWN = 15, 16, 64
LONGEST_LINE = 2000
_TAP = 255  # in place of a target
_NUMBERS = {card: rank(card) + SUIT * SUITS.index(suit(card)) for card in PACK}
_NUMBERS |= {face_down(card): number + DOWN for card, number in _NUMBERS.items()}


def table_of(position: Position) -> Table:
    piles, width = position.variant.rules.piles, sum(map(len, position.piles.values())) + 1
    rows = bytearray(len(piles) * width)
    for row, pile in enumerate(piles):
        if cards := position.piles.get(pile.name):
            rows[row * width : row * width + len(cards) + 1] = [len(cards), *map(_NUMBERS.__getitem__, cards)]
    return np.frombuffer(rows, np.uint8).reshape(-1, width)


def styles(weights: Mapping[int, tuple[int, ...]]) -> tuple[tuple[int, ...], ...]:
    """From a table that has a row for each weight, under its place in a style, and a column for each player."""
    return tuple(zip(*(weights[place] for place in range(len(weights))), strict=True))


def new_line() -> Line:
    return np.zeros(LONGEST_LINE + 100, np.int32)


def moves_of(variant: Variant, line: Line) -> list[Move]:
    piles = variant.rules.piles
    parts = (number.to_bytes(3) for number in line[1 : line[0] + 1].tolist())
    return [STOCK if to == _TAP else Move(piles[source].name, piles[to].name, size) for source, to, size in parts]


@kernel("i8(u1[:, ::1], i8)")
def top(table: Table, pile: int) -> int:
    """0 for an empty pile."""
    return table[pile, table[pile, 0]]


@kernel("void(i4[::1], i8, i8, i8)")
def note(line: Line, source: int, target: int, size: int) -> None:
    line[0] += 1
    line[line[0]] = source << 16 | target << 8 | size


@kernel("void(i4[::1])")
def note_tap(line: Line) -> None:
    note(line, 0, _TAP, 0)


@kernel("void(u1[:, ::1], i8)")
def turn_up(table: Table, pile: int) -> None:
    if table[pile, 0]:
        table[pile, table[pile, 0]] &= DOWN - 1


@kernel("void(u1[:, ::1], i8, i8, i8)")
def shift(table: Table, source: int, target: int, size: int) -> None:
    """The cards land face up. What they leave stays as it lay."""
    table[source, 0] -= size
    for at in range(1, size + 1):
        table[target, table[target, 0] + at] = table[source, table[source, 0] + at] & (DOWN - 1)
    table[target, 0] += size


@kernel("b1(i8)")
def is_red(card: int) -> bool:
    return SUIT <= card & (DOWN - 1) < 3 * SUIT


@kernel("i8(i8)")
def roll(sides: int) -> int:
    """From 0 to one less than `sides`, or 0."""
    return int(np.random.random() * sides)


@kernel("void(i8)")
def seed_rolls(seed: int) -> None:
    """Numba keeps a generator for each thread."""
    np.random.seed(seed)
