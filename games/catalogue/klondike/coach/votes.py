"""The ways to turn up one more card, and how many guesses at the face-down cards a short search wins after each.

Positions are the solver's rows. Until a card turns up they do not depend on the guess.
"""

import numpy as np

from games.catalogue.klondike.solver.kernels import (
    BENEATH,
    FEET,
    FIELDS,
    HEADS,
    HEIGHT,
    HOMEWARD,
    KINGS,
    MAY_HOME,
    MOST_MOVES,
    PACK,
    SHOWING,
    STEP,
    UNMOVED,
    WON,
    Numbers,
    dig,
    expand,
    is_new,
)
from games.coach.tables import roll
from games.solver.kernel import kernel

MOST_ROWS = 6000
# A slot holds a face-down card: the card that lies on it if that is face up, or else -1; and whether it is the lowest.
CARD, COVER, IS_FOOT = range(3)


@kernel()
def list_ways(layout: Numbers, rows: Numbers, hidden: int, ways: Numbers) -> int:
    """Searches from rows[0], breadth first. Notes the rows at which a card turns up, and counts them."""
    seen = np.zeros((2 * MOST_ROWS, 2), np.int64)
    at = count = 0
    end = 1
    while at < end and count < len(ways):
        if rows[at, MAY_HOME] != PACK or is_new(layout, rows, at, seen):
            if rows[at, SHOWING] & hidden:
                ways[count] = at
                count += 1
            elif end + MOST_MOVES <= len(rows):
                end = expand(layout, rows, at, rows, end, at, np.bool_(True))
        at += 1
    return count


@kernel()
def _guess(layout: Numbers, slots: Numbers, hidden: int) -> None:
    """Shuffles the face-down cards. A column's slots come one after another, from the top down."""
    for slot in range(len(slots) - 1, 0, -1):
        other = roll(slot + 1)
        slots[slot, CARD], slots[other, CARD] = slots[other, CARD], slots[slot, CARD]
    layout[HEADS] |= hidden
    layout[FEET] &= ~hidden
    for slot in range(len(slots)):
        card = slots[slot, CARD]
        layout[BENEATH + (slots[slot, COVER] if slots[slot, COVER] >= 0 else slots[slot - 1, CARD])] = 1 << card
        if slots[slot, IS_FOOT]:
            layout[BENEATH + card] = 0
            layout[FEET] |= 1 << card
            layout[HEADS] &= ~(1 << card & KINGS)


@kernel()
def vote(layout: Numbers, slots: Numbers, hidden: int, ends: Numbers, guesses: int, visits: int, wins: Numbers) -> None:
    """Adds to `wins` for each row of `ends`. A search gives up after `visits` positions."""
    stack, steps = np.empty((4000, FIELDS), np.int64), np.empty(visits + 1, np.int64)
    seen, progress = np.empty((2 * visits, 2), np.int64), np.empty(3, np.int64)
    for _ in range(guesses):
        _guess(layout, slots, hidden)
        for end in range(len(ends)):
            for field in range(FIELDS):
                stack[0, field] = ends[end, field]
            turned = layout[BENEATH + ends[end, STEP] % HOMEWARD]
            stack[0, SHOWING] = ends[end, SHOWING] & ~hidden | turned
            stack[0, UNMOVED] = (ends[end, UNMOVED] | hidden) & ~(turned & ~layout[HEADS])
            seen.fill(0)
            progress.fill(0)
            progress[HEIGHT] = 1
            wins[end] += dig(layout, stack, steps, seen, progress, visits) == WON
