"""Aces Up's positions as two numbers, and its moves on them.

Cards are numbered column by column, from the bottom up and on through the stock cards that the column will be dealt.
A card moves only to an empty column, so all but the bottom cards lie where they were dealt. `stacked` has a bit for
each of those and for each stock card. `bases` has a byte for each column's bottom card, and above them the deals made.

Keeping a card that could go home helps in one way only: it may later beat a lower card. So a card need not wait once no
lower card of its suit is left, nor beside its ace once the stock is empty, when nothing can cover the ace.

A ghost is a card that goes home at once and yet still beats lower cards from wherever it might have waited: on a card
that it was dealt over, or in an empty column. Ghosts are in nobody's way, so they can copy any real win.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel import kernel

Numbers = NDArray[np.int64]

NONE = 63  # in place of a card
DEALS = 32  # the bit of `bases` at which the deals are counted
# A move is 8 times its column, plus another column or HOME; or it is DEAL.
HOME, DEAL = 4, 32
# What `facts` holds for each card, as bits of cards. OVER + a column: those that can come to lie on it there.
HIGHER, LOWER, OVER = 0, 1, 2
# What `facts` holds for each number of deals made. DEALT + a column: the cards that the column has had.
DEALT = 6


class Terms(NamedTuple):
    """What one search plays by."""

    last_deal: int
    aces: int
    patient: int  # the cards that may wait; the others go home as soon as they can
    ghosts: int


@kernel()
def base_of(bases: int, column: int) -> int:
    return bases >> 8 * column & NONE


@kernel()
def top_of(facts: Numbers, stacked: int, bases: int, column: int) -> int:
    cards = stacked & facts[bases >> DEALS, DEALT + column]
    return math.frexp(float(cards))[1] - 1 if cards else base_of(bases, column)


@kernel()
def in_play(stacked: int, bases: int) -> int:
    for column in range(4):
        if base_of(bases, column) != NONE:
            stacked |= 1 << base_of(bases, column)
    return stacked


@kernel()
def beaters_of(facts: Numbers, terms: Terms, stacked: int, bases: int, column: int) -> int:
    """The top cards that beat a column's top card or, failing those, the ghosts that do."""
    tops = ghosts = higher = 0
    for other in range(4):
        top = top_of(facts, stacked, bases, other)
        if other == column:
            higher = facts[top, HIGHER]
        else:
            tops |= 1 << top
            ghosts |= facts[top, OVER + other]
    return higher & tops if higher & tops else higher & ghosts & terms.ghosts & ~in_play(stacked, bases)


@kernel()
def forced_column(facts: Numbers, terms: Terms, stacked: int, bases: int) -> int:
    """A column whose top card goes home without a choice, or -1."""
    cards = in_play(stacked, bases)
    for column in range(4):
        beaters = beaters_of(facts, terms, stacked, bases, column)
        if beaters:
            top = top_of(facts, stacked, bases, column)
            if not terms.patient >> top & 1 or not facts[top, LOWER] & cards:
                return column
            if bases >> DEALS == terms.last_deal and beaters & terms.aces:
                return column
    return -1


@kernel()
def moved(facts: Numbers, stacked: int, bases: int, move: int) -> tuple[int, int]:
    if move == DEAL:
        bases += 1 << DEALS
        for column in range(4):
            card = top_of(facts, stacked, bases, column)
            if base_of(bases, column) == NONE and card != NONE:
                stacked -= 1 << card
                bases += (card - NONE) << 8 * column
        return stacked, bases
    source, target = move >> 3, move & 7
    card = top_of(facts, stacked, bases, source)
    if card == base_of(bases, source):
        bases += (NONE - card) << 8 * source
    else:
        stacked -= 1 << card
    if target != HOME:
        bases += (card - NONE) << 8 * target
    return stacked, bases
