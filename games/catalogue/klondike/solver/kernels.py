"""Klondike's moves and searches, on sets of cards held as bits.

A card's twin has its rank and colour. A card is *loose* when it lies in a run on the card that takes it, or is a king
at the foot of a column; the *head* of a run is its one card that is not. Positions do not record which of two twins a
loose card lies on. That loses nothing: twins take the same cards, so it matters only when one of them is to go home,
and then either both are covered, or the run on it can be shifted across to the other.

Rank r has bits 4r to 4r + 3, twins side by side, with the colours changing places at each rank. So `card ^ 1` is the
twin, four bits up are the cards it can lie on, and `(card + 4) ^ 2` follows it home.
"""

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel import kernel

Numbers = NDArray[np.int64]

# A position is a row of these.
UNMOVED = 0  # cards in the stock and waste, cards beneath a column's top run, and heads
SHOWING = 1  # the cards of each column's top run
HOME = 2
WASTE = 3  # its size
MAY_LAY, MAY_HOME = 4, 5  # the cards that the next move may lay on a column, or take home
STEP = 6  # the move that led here: its card, plus HOMEWARD if it went home
TAPS = 7  # on the stock, since the start
LINK = 8  # in the beam, the row this came from; depth first, the number of steps so far
FIELDS = 9

# What no move changes is one array of these.
TURN = 0
STOCK_CARDS, HEADS, FEET = 1, 2, 3  # as at the start: stock and waste, heads of all runs, each column's lowest card
STOCK_SIZE = 4
STOCK_ORDER = 5  # 52 places: the waste from its bottom, then the stock from its top
BENEATH = STOCK_ORDER + 52  # for each head, the run that shows when it leaves
LAYOUT_SIZE = BENEATH + 52

PACK = (1 << 52) - 1
ACES, KINGS = 15, 15 << 48
FIRST_TWINS, FIRST_PAIRS = PACK // 3, PACK // 5
HOMEWARD = 64
MOST_MOVES = 104  # each card to a column or home

# Kinds of move, the least promising first. A loose card or a head is in a column.
HOME_TO_COLUMN, LOOSE_TO_HOME, STOCK_TO_HOME, STOCK_TO_COLUMN, HEAD_TO_COLUMN, HEAD_TO_HOME = range(6)

SEARCHING, WON, EXHAUSTED, FULL = range(4)
HEIGHT, STORED, DEPTH = range(3)  # how far a depth-first search has got


@kernel()
def _count(cards: int) -> int:
    cards -= (cards >> 1) & FIRST_TWINS
    cards = (cards & FIRST_PAIRS) + ((cards >> 2) & FIRST_PAIRS)
    return (((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F) * 0x01010101010101 >> 48) & 63


@kernel()
def _other_colour(cards: int) -> int:
    return (cards & FIRST_PAIRS) << 2 | (cards >> 2) & FIRST_PAIRS


@kernel()
def _twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | (cards >> 1) & FIRST_TWINS


@kernel()
def _safe(home: int) -> int:
    """Cards that no column needs: whatever could lie on them, or on that in turn, could go home instead.

    That is so when the other colour is home up to two ranks below, and the twin's suit up to three below.
    """
    both = home & _twins(home)
    return (_other_colour(both) << 8 | 0xFF) & (_other_colour(both) << 12 | 0xFFF)


@kernel()
def _taps(waste: int, wanted: int, size: int, turn: int) -> int:
    """How many taps bring the waste to the wanted size, or -1 if none do."""
    if wanted >= waste and (wanted == size or (wanted - waste) % turn == 0):
        return (wanted - waste + turn - 1) // turn
    if wanted % turn == 0:
        return (size - waste + turn - 1) // turn + 1 + wanted // turn
    return -1


@kernel()
def _awaited_at_home(stock: int, showing: int) -> int:
    """The showing cards, and the stock cards that lead up to one of them in suit with no gap."""
    awaited = below = showing
    while below:
        below = _other_colour(below >> 4) & stock
        awaited |= below
    return awaited


@kernel()
def _awaited_on_columns(stock: int, to_lay: int, to_free: int) -> int:
    """Stock cards that start a run of stock cards whose last takes one of `to_lay`, or is twin to one of `to_free`."""
    awaited = above = ((to_lay | _twins(to_lay)) << 4 | _twins(to_free)) & stock
    while above:
        above = (above | _twins(above)) << 4 & stock
        awaited |= above
    return awaited


@kernel()
def expand(layout: Numbers, rows: Numbers, at: int, out: Numbers, end: int, link: int, proving: bool) -> int:
    """Adds the positions one step from rows[at] to out[end:], the likeliest last, and returns the new end.

    Tapping round to a stock card is part of the step that plays it. The rules used only when `proving` keep the
    search small at the cost of longer lines. They are sound together because each puts off only moves that stay
    possible: take any win, and the search can match its other moves in order, making those as they are needed.
    """
    unmoved, showing, home, waste = rows[at, UNMOVED], rows[at, SHOWING], rows[at, HOME], rows[at, WASTE]
    may_lay, may_home, taps_before = rows[at, MAY_LAY], rows[at, MAY_HOME], rows[at, TAPS]
    turn, stock = layout[TURN], unmoved & layout[STOCK_CARDS]
    heads, loose, size = showing & unmoved, showing & ~unmoved, _count(stock)

    # Twins are open if more of them show than there are loose cards lying on them.
    spare = showing - (showing >> 1 & FIRST_TWINS) - ((loose - (loose >> 1 & FIRST_TWINS)) << 4 & PACK)
    open_cards = spare | _twins(spare)
    fits = open_cards >> 4
    if _count(unmoved & layout[FEET] | loose & KINGS) < 7:
        fits |= KINGS
    safe = _safe(home)
    home_tops = home & ~_other_colour(home >> 4)
    next_up = (_other_colour(home) << 4 | ACES) & ~home
    ready = next_up & (showing & open_cards | stock)
    to_home = ready & may_home
    to_column = fits & (heads | stock | home_tops & ~safe) & may_lay
    if proving:
        to_column &= ~(ready & showing if turn == 1 else ready)  # it can go home, and come back if it is needed
    if proving and turn == 1:
        # Every stock card is always within reach, so it can stay there until it helps another card to move.
        to_home &= _awaited_at_home(stock, showing)
        to_column &= ~stock | _awaited_on_columns(stock, heads | home_tops & ~safe, next_up & showing)

    if may_home == PACK:
        forced = ready & safe & showing
        if proving and not forced:
            forced = ready & loose  # it can come straight back
        # Taking a safe card from the stock must not put others out of reach. So turning three, it must be the
        # last card, and turning the waste over must lose nothing.
        if proving and not forced and ready & safe & stock:
            if turn == 1:
                forced = ready & safe
            elif waste % turn == 0 or waste == size:
                last = STOCK_ORDER + layout[STOCK_SIZE] - 1
                while not stock >> layout[last] & 1:
                    last -= 1
                forced = ready & safe & 1 << layout[last]
        if forced:
            to_home, to_column = forced & -forced, 0

    for kind in range(HEAD_TO_HOME + 1):
        if kind == HOME_TO_COLUMN:
            cards = to_column & home
        elif kind == LOOSE_TO_HOME:
            cards = to_home & loose
        elif kind == STOCK_TO_HOME:
            cards = to_home & stock
        elif kind == STOCK_TO_COLUMN:
            cards = to_column & stock
        elif kind == HEAD_TO_COLUMN:
            cards = to_column & heads
        else:
            cards = to_home & heads
        homeward = kind in (LOOSE_TO_HOME, STOCK_TO_HOME, HEAD_TO_HOME)
        place, wanted = STOCK_ORDER, 0
        while cards:
            taps, waste_after = 0, waste
            if cards & stock:
                card = layout[place]
                place += 1
                wanted += stock >> card & 1
                if not cards >> card & 1:
                    continue
                taps, waste_after = _taps(waste, wanted, size, turn), wanted - 1
            else:
                card = _count((cards & -cards) - 1)
            bit = 1 << card
            cards ^= bit
            if taps < 0:
                continue

            # A card brought back from home, or from a stock turned by ones, can wait until a move needs it. So
            # the next move lays a card on it, or takes its twin home, or goes on digging into home. Digging
            # can go from high cards to low, since a card waits only for higher ones.
            next_lay = next_home = PACK
            if proving and (kind == HOME_TO_COLUMN or (kind == STOCK_TO_COLUMN and turn == 1)):
                opened = (bit | _twins(bit)) & ~open_cards
                next_lay, next_home = opened >> 4, opened & showing
                if kind == HOME_TO_COLUMN:
                    next_lay |= home & (bit - 1) | (stock if turn == 1 else 0)
                if not next_lay | next_home:
                    continue

            uncovered = layout[BENEATH + card] if bit & heads else 0
            out[end, UNMOVED] = unmoved & ~bit & ~(uncovered & ~layout[HEADS])
            out[end, SHOWING] = uncovered | (showing & ~bit if homeward else showing | bit)
            out[end, HOME] = home | bit if homeward else home & ~bit
            out[end, WASTE] = waste_after
            out[end, MAY_LAY] = next_lay
            out[end, MAY_HOME] = next_home
            out[end, STEP] = card + HOMEWARD * homeward
            out[end, TAPS] = taps_before + taps
            out[end, LINK] = link
            end += 1
    return end


@kernel()
def is_new(layout: Numbers, rows: Numbers, at: int, seen: Numbers) -> bool:
    """Stores a position whole, so that no two are ever confused. The caller keeps `seen` from filling."""
    unmoved, waste = rows[at, UNMOVED], rows[at, WASTE]
    if layout[TURN] == 1 or waste % 3 == 0 or waste == _count(unmoved & layout[STOCK_CARDS]):
        waste = 0  # the same cards can be reached as after turning the waste over
    rest = rows[at, HOME] | (waste + 1) << 52
    mixed = (unmoved ^ unmoved >> 27) * 0x2545F4914F6CDD1D + rest
    mixed = (mixed ^ mixed >> 31) * 0x5851F42D4C957F2D
    slot = (mixed >> 32 & 0xFFFFFFFF) * len(seen) >> 32
    while seen[slot, 0]:
        if seen[slot, 0] == rest and seen[slot, 1] == unmoved:
            return False
        slot = slot + 1 if slot + 1 < len(seen) else 0
    seen[slot, 0] = rest
    seen[slot, 1] = unmoved
    return True


@kernel()
def dig(layout: Numbers, stack: Numbers, steps: Numbers, seen: Numbers, progress: Numbers, visits: int) -> int:
    """Goes on with the exhaustive depth-first search. If it wins, steps[1 : progress[DEPTH] + 1] is the way."""
    for _ in range(visits):
        at = progress[HEIGHT] - 1
        if at < 0:
            return EXHAUSTED
        depth = stack[at, LINK]
        if at + MOST_MOVES > len(stack) or depth >= len(steps) or progress[STORED] * 8 > len(seen) * 7:
            return FULL
        steps[depth] = stack[at, STEP]
        if stack[at, HOME] == PACK:
            progress[DEPTH] = depth
            return WON
        # A position with only some of its moves allowed must not stand in for the same one with all of them.
        if stack[at, MAY_HOME] == PACK:
            if not is_new(layout, stack, at, seen):
                progress[HEIGHT] = at
                continue
            progress[STORED] += 1
        progress[HEIGHT] = expand(layout, stack, at, stack, at, depth + 1, np.bool_(True))
    return SEARCHING


@kernel()
def advance(
    layout: Numbers, rows: Numbers, order: Numbers, width: int, seen: Numbers, out: Numbers, work: Numbers
) -> int:
    """One step of the beam: expands the first `width` new rows in `order`, and guesses the work left, in taps."""
    end = 0
    for at in order:
        if width == 0 or end + MOST_MOVES > len(out):
            break
        if is_new(layout, rows, at, seen):
            width -= 1
            end = expand(layout, rows, at, out, end, at, np.bool_(False))
    for at in range(end):
        unmoved = out[at, UNMOVED]
        stock = unmoved & layout[STOCK_CARDS]
        work[at] = 4 * _count(unmoved ^ stock) + 3 * _count(stock) + 52 - _count(out[at, HOME])
    return end
