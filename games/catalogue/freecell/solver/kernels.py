"""Best-first search over encoded FreeCell positions.

A card is `4 * (rank - 1) + suit`, with red suits odd. A position is one byte for each card, saying what it lies on.
That names no column or cell, so positions that differ only in the order of those are one position.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel import kernel

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int32]

CARDS, COLUMNS, CELLS = 52, 8, 4
# What a card can lie on, besides another card.
EMPTY_COLUMN, CELL, HOME = 52, 53, 54
NOTHING = 55
FACE_DOWN = 64  # added to what the card lies on
WORDS = 7  # a position padded to whole 64-bit words, for hashing and comparing
PRIORITIES = 4096

# What each card or column adds to a position's estimate, fitted on random deals. Ten is about one move.
NOT_HOME = 11
IN_CELL = 8
COLUMN_IN_USE = 6
OVER_NEXT_HOME = 3  # for each card under it that home is waiting for
OVER_LOWER, OVER_LOWER_IN_RUN = 11, 4  # it must move before a lower card can go home
OUT_OF_RUN = 3

SEARCHING, WON, EXHAUSTED, FULL = range(4)
# The fields of Tree.progress, and of each row of Tree.links.
COUNT, LOWEST, BEST, BEST_ESTIMATE = range(4)
PARENT, NEXT_WAITING, DEPTH, MOVE = range(4)


class Tree(NamedTuple):
    """Every position met so far. Number 0 stands for none, and number 1 is the start."""

    positions: Bytes
    words: NDArray[np.uint64]  # the same memory as `positions`
    links: Numbers
    table: Numbers  # position numbers by hash, never more than half full
    waiting: Numbers  # for each priority, the first of a list of positions to expand
    progress: Numbers


@kernel()
def _builds_on(card: int, under: int) -> bool:
    return under < CARDS and under >> 2 == (card >> 2) + 1 and (card ^ under) & 1 == 1


@kernel()
def _survey(on: Bytes, above: Bytes, home: Bytes) -> None:
    """Notes the card that lies on each card, and how many of each suit are home."""
    for card in range(CARDS):
        above[card] = NOTHING
    for suit in range(4):
        home[suit] = 0
    for card in range(CARDS):
        above[on[card] & ~FACE_DOWN] = card
        if on[card] == HOME:
            home[card & 3] += 1


@kernel()
def _move(on: Bytes, above: Bytes, home: Bytes, card: int, target: int) -> None:
    under = on[card]
    if under < CARDS:
        above[under] = NOTHING
        on[under] &= ~FACE_DOWN
    on[card] = target
    above[target] = card
    if target == HOME:
        home[card & 3] += 1


@kernel()
def _safe_card(above: Bytes, home: Bytes) -> int:
    """A card that can go home and that no win needs on the table, or NOTHING.

    A card is of use there only to hold one of the other colour. It is not needed if those are home, or if they, and
    all that they could hold in turn, can go home whenever they would be laid on it. Runs change nothing in this,
    since the room rule allows only runs that could be moved a card at a time.
    """
    for suit in range(4):
        below = np.int64(home[suit])
        card = 4 * below + suit
        if card < CARDS and above[card] == NOTHING:
            other_colour = min(home[suit ^ 1], home[suit ^ 3])
            if other_colour >= below or (other_colour >= below - 1 and home[suit ^ 2] >= below - 2):
                return int(card)
    return NOTHING


@kernel()
def _estimate(on: Bytes, above: Bytes, home: Bytes) -> int:
    """How far a position looks from a win. Zero only for a win."""
    total = 0
    for bottom in range(CARDS):
        if on[bottom] == CELL:
            total += NOT_HOME + IN_CELL
        elif on[bottom] & ~FACE_DOWN == EMPTY_COLUMN:
            total += COLUMN_IN_USE
            card, lowest, wanted = bottom, CARDS, 0
            while card != NOTHING:
                total += NOT_HOME + OVER_NEXT_HOME * wanted
                if card >> 2 > lowest:
                    total += OVER_LOWER_IN_RUN if _builds_on(card, np.int64(on[card])) else OVER_LOWER
                elif card != bottom and not _builds_on(card, np.int64(on[card])):
                    total += OUT_OF_RUN
                lowest = min(lowest, card >> 2)
                wanted += card >> 2 == home[card & 3]
                card = above[card]
    return total


@kernel()
def _list_moves(on: Bytes, above: Bytes, home: Bytes, moves: Numbers) -> int:
    """Every legal move, part runs too, as `64 * card + target`. Returns how many.

    Left out are moves that lead to the same position: cell to cell, and a whole column to an empty one. A safe card,
    which only the start can have, is the one move.
    """
    safe = _safe_card(above, home)
    if safe != NOTHING:
        moves[0] = 64 * safe + HOME
        return 1
    cells, columns = CELLS, COLUMNS
    for card in range(CARDS):
        cells -= on[card] == CELL
        columns -= on[card] & ~FACE_DOWN == EMPTY_COLUMN
    room = (cells + 1) << columns
    count = 0
    for top in range(CARDS):
        if on[top] == HOME or above[top] != NOTHING:
            continue
        if top >> 2 == home[top & 3]:
            moves[count] = 64 * top + HOME
            count += 1
        if cells and on[top] != CELL:
            moves[count] = 64 * top + CELL
            count += 1
        card = top
        for size in range(1, room + 1):
            under = np.int64(on[card])
            if columns and size <= room >> 1 and under != EMPTY_COLUMN:
                moves[count] = 64 * card + EMPTY_COLUMN
                count += 1
            first = (card & ~3) + 4 + (~card & 1)
            for target in range(first, min(first + 4, CARDS), 2):
                if above[target] == NOTHING and on[target] != CELL and on[target] != HOME:
                    moves[count] = 64 * card + target
                    count += 1
            if not _builds_on(card, under) or on[under] & FACE_DOWN:
                break
            card = int(under)
    return count


@kernel()
def _find_or_add(words: NDArray[np.uint64], table: Numbers, new: int) -> int:
    """The number under which a position is known. Whole positions are compared, so no two are ever confused."""
    mixed = np.uint64(0)
    for word in range(WORDS):
        mixed = (mixed ^ words[new, word]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    slot = np.int64(mixed >> np.uint64(1)) & (len(table) - 1)
    while table[slot]:
        known = np.int64(table[slot])
        word = 0
        while word < WORDS and words[known, word] == words[new, word]:
            word += 1
        if word == WORDS:
            return int(known)
        slot = (slot + 1) & (len(table) - 1)
    table[slot] = new
    return new


@kernel()
def grow(tree: Tree, move_cost: int, expansions: int) -> int:
    """Expands the most promising positions, and says how the search stands."""
    positions, words, links, table, waiting, progress = tree
    above, home, moves = np.empty(NOTHING, np.uint8), np.empty(4, np.uint8), np.empty(4 * CARDS, np.int32)
    for _ in range(expansions):
        while not waiting[progress[LOWEST]]:
            progress[LOWEST] += 1
            if progress[LOWEST] == PRIORITIES:
                return EXHAUSTED
        parent = waiting[progress[LOWEST]]
        waiting[progress[LOWEST]] = links[parent, NEXT_WAITING]
        _survey(positions[parent], above, home)
        for index in range(_list_moves(positions[parent], above, home, moves)):
            new = np.int64(progress[COUNT])
            if new == len(positions):
                return FULL
            for word in range(WORDS):
                words[new, word] = words[parent, word]
            on, move = positions[new], np.int64(moves[index])
            _survey(on, above, home)
            _move(on, above, home, move >> 6, move & 63)
            safe = _safe_card(above, home)
            while safe != NOTHING:
                _move(on, above, home, safe, np.int64(HOME))
                safe = _safe_card(above, home)
            child = _find_or_add(words, table, new)
            depth = links[parent, DEPTH] + (move & 63 != HOME)  # every line has the same moves home
            if child == new or depth < links[child, DEPTH]:
                links[child, PARENT], links[child, DEPTH], links[child, MOVE] = parent, depth, move
            if child != new:
                continue
            progress[COUNT] += 1
            estimate = _estimate(on, above, home)
            if estimate < progress[BEST_ESTIMATE]:
                progress[BEST], progress[BEST_ESTIMATE] = child, estimate
                if estimate == 0:
                    return WON
            priority = min(estimate + move_cost * depth, PRIORITIES - 1)
            links[child, NEXT_WAITING], waiting[priority] = waiting[priority], child
            progress[LOWEST] = min(progress[LOWEST], priority)
    return SEARCHING
