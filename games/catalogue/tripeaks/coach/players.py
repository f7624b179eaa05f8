"""Fallible players of TriPeaks. They think a few chains through, and play the first card of the best."""

import numpy as np

from games.catalogue.tripeaks.rules import COVERS, PLACES
from games.coach.tables import DOWN, RANK, Line, Style, Table, note, note_tap, roll, shift, styles, top, turn_up
from games.solver.kernel import kernel

STOCK, WASTE, FIRST, COUNT = 0, 1, 2, 28  # rows of a table, and how many places follow
COVER_BITS = np.array([sum(1 << PLACES.index(cover) for cover in COVERS.get(place, ())) for place in PLACES])
CHAINS, DEPTH, A_CARD, TURN_UP, OVERLOOKS = range(5)
PLAYERS = styles(
    {
        CHAINS: (1, 4, 10),  # chains thought through
        DEPTH: (1, 3, 8),  # their length
        A_CARD: (1, 3, 3),  # the worth of a card played
        TURN_UP: (0, 1, 2),  # of a card turned up
        OVERLOOKS: (4, 2, 0),  # chances overlooked in a hundred
    }
)


@kernel()
def _any_neighbour(table: Table, held: int, rank: int) -> int:
    """A face-up place at random that the rank takes, or -1."""
    found, choice = 0, -1
    for place in range(COUNT):
        card = table[FIRST + place, 1]
        if held >> place & 1 and card < DOWN and abs((card & RANK) - rank) in (1, 12):
            found += 1
            choice = choice if roll(found) else place
    return choice


@kernel()
def _best_start(table: Table, held: int, style: Style) -> int:
    best, choice = 0, -1
    for _ in range(style[CHAINS] if table[WASTE, 0] else 0):
        first = place = _any_neighbour(table, held, top(table, WASTE) & RANK)
        rest, worth = held, 0
        for _ in range(style[DEPTH]):
            if place >= 0:
                rest, worth = rest - (1 << place), worth + style[A_CARD]
                place = _any_neighbour(table, rest, table[FIRST + place, 1] & RANK)
        for place in range(COUNT):
            worth += style[TURN_UP] * (held & COVER_BITS[place] != 0 and not rest & COVER_BITS[place])
        if worth > best:
            best, choice = worth, first
    return choice


@kernel()
def play(table: Table, setting: int, style: Style, line: Line) -> int:
    held = left = 0
    for place in range(COUNT):
        held, left = held | int(table[FIRST + place, 0]) << place, left + table[FIRST + place, 0]
    while left:
        place = _best_start(table, held, style)
        if place >= 0 and (roll(100) >= style[OVERLOOKS] or not table[STOCK, 0]):
            shift(table, FIRST + place, WASTE, 1)
            note(line, FIRST + place, WASTE, 1)
            held, left = held - (1 << place), left - 1
            for other in range(COUNT):
                if not held & COVER_BITS[other]:
                    turn_up(table, FIRST + other)
        elif table[STOCK, 0]:
            shift(table, STOCK, WASTE, 1)
            note_tap(line)
        else:
            break
    return left
