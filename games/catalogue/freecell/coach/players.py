"""Fallible players of FreeCell. They look at a few positions, go to the best, and never take a move back.

A position says what each card lies on. Cards are numbered as on a table.
"""

import numpy as np
from numpy.typing import NDArray

from games.coach.best_first import is_first, pop, push
from games.coach.tables import RANK, SUIT, Line, Style, Table, is_red, note, roll, shift, styles, top
from games.solver.kernel import kernel

Bytes = NDArray[np.uint8]

CELLS, HOMES, COLUMNS, END = 0, 4, 8, 16  # rows of a table
ON_FLOOR, IN_CELL, AT_HOME = 0, 14, 15  # numbers that no card has
CARDS = 4 * SUIT
LOOKS, WHIM, AWAY, FULL_CELL, FULL_COLUMN, ABOVE_LOWER, OUT_OF_RUN, IN_THE_WAY = range(8)
PLAYERS = styles(
    {
        LOOKS: (15, 30, 60),  # positions looked at for one plan
        WHIM: (30, 24, 16),  # how much cost varies by chance
        AWAY: (60, 30, 35),  # the cost of a card that is not home
        FULL_CELL: (70, 80, 80),  # of a card in a cell
        FULL_COLUMN: (40, 60, 35),  # of a column in use
        ABOVE_LOWER: (5, 25, 14),  # of a card above a lower one
        OUT_OF_RUN: (25, 30, 40),  # of a card that is not in a run
        IN_THE_WAY: (12, 3, 8),  # of a card that lies on the next one for home
    }
)
PATIENCE = 6  # plans that gain nothing
MIXER = 0x2545F4914F6CDD1D


@kernel("b1(i8, i8)")
def _fits(card: int, onto: int) -> bool:
    return onto & RANK == (card & RANK) + 1 and onto & RANK < IN_CELL and is_red(card) != is_red(onto)


@kernel()
def _appraise(under: Bytes, over: Bytes, style: Style) -> tuple[int, int]:
    """A position's cost, which is 0 for a win, and its hash. It notes in `over` what lies on each card."""
    cost, key = 0, 1
    over.fill(0)
    for card in range(CARDS):
        over[under[card]] = card
        key = (key + under[card]) * MIXER
    for foot in range(CARDS):
        if under[foot] == IN_CELL:
            cost += style[AWAY] + style[FULL_CELL]
        elif under[foot] == ON_FLOOR:
            card, lowest, wanted = foot, RANK, 0
            cost += style[FULL_COLUMN]
            while card:
                cost += style[AWAY] + style[ABOVE_LOWER] * (card & RANK > lowest) + style[IN_THE_WAY] * wanted
                cost += style[OUT_OF_RUN] * (not _fits(card, under[card]))
                lowest, wanted = min(lowest, card & RANK), wanted + (under[card - 1] == AT_HOME)
                card = int(over[card])
    return cost, key ^ (key >> 29)


@kernel()
def _list_moves(under: Bytes, over: Bytes, moves: Bytes) -> int:
    """Each is a card and what it comes to lie on."""
    cells, gaps, count = 4, 8, 0
    for card in range(CARDS):
        cells, gaps = cells - (under[card] == IN_CELL), gaps - (under[card] == ON_FLOOR)
    for last in range(CARDS):
        if under[last] == AT_HOME or over[last]:
            continue
        if under[last - 1] == AT_HOME:
            moves[count, 0], moves[count, 1], count = last, AT_HOME, count + 1
        if cells and under[last] != IN_CELL:
            moves[count, 0], moves[count, 1], count = last, IN_CELL, count + 1
        card = last
        for size in range(1, ((cells + 1) << gaps) + 1):
            for onto in range((card & RANK) + 1, CARDS, SUIT):
                if _fits(card, onto) and not over[onto] and under[onto] != AT_HOME and under[onto] != IN_CELL:
                    moves[count, 0], moves[count, 1], count = card, onto, count + 1
            if gaps and under[card] != ON_FLOOR and size <= (cells + 1) << (gaps - 1):
                moves[count, 0], moves[count, 1], count = card, ON_FLOOR, count + 1
            if not _fits(card, under[card]):
                break
            card = int(under[card])
    return count


@kernel()
def _make(table: Table, card: int, onto: int, line: Line) -> None:
    source = size = 0
    target = HOMES + card // SUIT
    for pile in range(END):
        for at in range(1, table[pile, 0] + 1):
            if table[pile, at] == card:
                source, size = pile, table[pile, 0] - at + 1
        if (pile < HOMES and not table[pile, 0]) if onto == IN_CELL else (pile >= COLUMNS and top(table, pile) == onto):
            target = pile
    shift(table, source, target, size)
    note(line, source, target, size)


@kernel()
def play(table: Table, setting: int, style: Style, line: Line) -> int:
    room = 12 * style[LOOKS] + 200
    nodes, origins = np.full((room, CARDS), AT_HOME, np.uint8), np.zeros((room, 4), np.int64)
    heap, seen = np.zeros(room + 1, np.int64), np.zeros(2 << int(np.log2(room) + 1), np.int64)
    over, moves = np.zeros(CARDS, np.uint8), np.zeros((200, 2), np.uint8)
    for pile in range(END):
        for at in range(1, table[pile, 0] + 1):
            beneath = table[pile, at - 1] if at > 1 else ON_FLOOR
            nodes[0, table[pile, at]] = IN_CELL if pile < HOMES else AT_HOME if pile < COLUMNS else beneath
    record, key = _appraise(nodes[0], over, style)
    idle = 0
    while record and idle < PATIENCE:
        seen.fill(0)
        is_first(seen, key)
        heap[0], count, best, least = 0, 1, 0, 1 << 30
        push(heap, 0)
        for _ in range(style[LOOKS]):
            if not heap[0]:
                break
            parent = pop(heap) & 0xFFFF
            _appraise(nodes[parent], over, style)
            for move in range(min(_list_moves(nodes[parent], over, moves), room - count)):
                for card in range(CARDS):
                    nodes[count, card] = nodes[parent, card]
                nodes[count, moves[move, 0]] = moves[move, 1]
                cost, key = _appraise(nodes[count], over, style)
                if is_first(seen, key):
                    depth = origins[parent, 1] + 1
                    origins[count, 0], origins[count, 1] = parent, depth
                    origins[count, 2], origins[count, 3] = moves[move, 0], moves[move, 1]
                    cost += cost and 2 * depth + roll(style[WHIM])
                    if cost < least:
                        best, least = count, cost
                    push(heap, cost << 16 | count)
                    count += 1
        for depth in range(origins[best, 1]):
            step = best
            while origins[step, 1] > depth + 1:
                step = origins[step, 0]
            _make(table, origins[step, 2], origins[step, 3], line)
        for card in range(CARDS):
            nodes[0, card] = nodes[best, card]
        cost, key = _appraise(nodes[0], over, style)
        record, idle = min(record, cost), 0 if cost < record else idle + 1
    return 52 - int(table[HOMES, 0] + table[HOMES + 1, 0] + table[HOMES + 2, 0] + table[HOMES + 3, 0])
