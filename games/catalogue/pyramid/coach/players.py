"""Fallible players of Pyramid. They take the pairs that they see, and remember nothing of the stock."""

import numpy as np

from games.catalogue.pyramid.rules import COVERS, PLACES
from games.coach.tables import LONGEST_LINE, RANK, Line, Style, Table, note, note_tap, roll, shift, styles, top
from games.solver.kernel import kernel

STOCK, WASTE, HOME, FIRST, END = 0, 1, 2, 3, 31  # rows of a table
KING = 13
# For each row, the left of the two that cover it, or 0.
LEFT_COVER = np.array(
    [0] * FIRST + [FIRST + PLACES.index(COVERS[place][0]) if place in COVERS else 0 for place in PLACES]
)
BOTH, SPARES, LOW, OVERLOOKS, WHIM = range(5)
PLAYERS = styles(
    {
        BOTH: (5, 20, 60),  # the worth of a pair that is all from the pyramid
        SPARES: (5, 0, 0),  # of one that is all from the stock and the waste
        LOW: (0, 0, 1),  # of a card, for how low it lies
        OVERLOOKS: (12, 6, 3),  # pairs overlooked in a hundred
        WHIM: (40, 20, 8),  # how much worth varies by chance
    }
)
IDLE_PASSES = 2


@kernel("i8(u1[:, ::1], i8)")
def _free_rank(table: Table, pile: int) -> int:
    left = LEFT_COVER[pile]
    return 0 if pile == HOME or (left and (table[left, 0] or table[left + 1, 0])) else top(table, pile) & RANK


@kernel()
def _best_pair(table: Table, style: Style) -> tuple[int, int]:
    best, choice = 0, (-1, -1)
    for one in range(END):
        rank = _free_rank(table, one)
        if rank == KING:
            return one, HOME
        for other in range(one + 1, END if rank else 0):
            if rank + _free_rank(table, other) == KING and roll(100) >= style[OVERLOOKS]:
                worth = (
                    style[SPARES] if other < FIRST else 10 + style[BOTH] * (one >= FIRST) + style[LOW] * (one + other)
                )
                worth += worth and roll(style[WHIM])
                if worth > best:
                    best, choice = worth, (one, other)
    return choice


@kernel()
def play(table: Table, setting: int, style: Style, line: Line) -> int:
    idle = left = 0
    for place in range(FIRST, END):
        left += table[place, 0]
    while left and idle <= IDLE_PASSES and line[0] < LONGEST_LINE:
        one, other = _best_pair(table, style)
        if one >= 0:
            note(line, one, other, 1)
            shift(table, one, HOME, 1)
            if other != HOME:
                shift(table, other, HOME, 1)
            idle, left = 0, left - (one >= FIRST) - (other >= FIRST)
            continue
        if table[STOCK, 0] or table[WASTE, 0]:
            note_tap(line)
        if table[STOCK, 0]:
            shift(table, STOCK, WASTE, 1)
        else:
            idle += 1
            while table[WASTE, 0]:
                shift(table, WASTE, STOCK, 1)
    return left
