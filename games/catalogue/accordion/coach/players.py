"""Fallible players of Accordion. They think a few runs of jumps through, and deal when they see none."""

import numpy as np
from numpy.typing import NDArray

from games.coach.tables import DOWN, RANK, SUIT, Line, Style, Table, note, note_tap, roll, styles, top
from games.solver.kernel import kernel

Bytes = NDArray[np.uint8]  # the top cards of the row

STOCK, FIRST = 0, 1  # rows of a table
RUNS, DEPTH, IN_SIGHT = range(3)
PLAYERS = styles(
    {
        RUNS: (2, 4, 8),  # runs of jumps thought through
        DEPTH: (2, 4, 6),  # their length
        IN_SIGHT: (0, 0, 6),  # piles that they like to see before they jump
    }
)


@kernel()
def _any_jump(row: Bytes, length: int) -> tuple[int, int, int]:
    """How many jumps are open, and one of them at random."""
    found = source = target = 0
    for at in range(1, length):
        for onto in (at - 1, at - 3):
            if onto >= 0 and (row[at] & RANK == row[onto] & RANK or row[at] // SUIT == row[onto] // SUIT):
                found += 1
                if not roll(found):
                    source, target = at, onto
    return found, source, target


@kernel()
def _jump(row: Bytes, length: int, source: int, target: int) -> None:
    row[target] = row[source]
    for at in range(source, length - 1):
        row[at] = row[at + 1]


@kernel()
def play(table: Table, setting: int, style: Style, line: Line) -> int:
    row, trial, length = np.zeros(len(table), np.uint8), np.zeros(len(table), np.uint8), 0
    while FIRST + length < len(table) and table[FIRST + length, 0]:
        row[length], length = top(table, FIRST + length), length + 1
    while True:
        best, choice = 0, (0, 0)
        for _ in range(style[RUNS] if length >= style[IN_SIGHT] or not table[STOCK, 0] else 0):
            for at in range(length):
                trial[at] = row[at]
            found, source, target = _any_jump(trial, length)
            first, made = (source, target), 0
            while found and made < style[DEPTH]:
                _jump(trial, length - made, source, target)
                made += 1
                found, source, target = _any_jump(trial, length - made)
            if 3 * made + found > best:
                best, choice = 3 * made + found, first
        if best:
            _jump(row, length, choice[0], choice[1])
            note(line, FIRST + choice[0], FIRST + choice[1], 1)
            length -= 1
        elif table[STOCK, 0]:
            row[length], length = top(table, STOCK) - DOWN, length + 1
            table[STOCK, 0] -= 1
            note_tap(line)
        else:
            return length - 1
