"""One step of a beam search over Accordion rows.

A row is the top card of each pile, as `16 * suit + rank`. Each jump shortens it by one, so a row can only meet its
like within the same step.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel import kernel

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int32]

RANK, SUIT = 0x0F, 0x30
MOST_JUMPS = 100  # that one row can offer
COVERED_SWEEPER = 60
PILE_PAST_SWEEPER = 2


class Step(NamedTuple):
    """The different rows that one more jump leads to."""

    rows: Bytes
    origins: Numbers  # `128 * the earlier row's number + 2 * the jumping pile's place`, plus 1 for a jump of three
    scores: NDArray[np.int16]
    table: Numbers  # row numbers plus one, by hash; never full


@kernel()
def _match(card: int, other: int) -> bool:
    return (card ^ other) & RANK == 0 or (card ^ other) & SUIT == 0


@kernel()
def _is_connected(row: Bytes) -> bool:
    """Whether shared suits and ranks link all the top cards.

    Piles join only by matching tops, and no new top ever appears, so groups without a link can never become one pile.
    """
    cards = 0
    for card in row:
        cards |= 1 << card
    linked = 1 << (row[0] & RANK)
    for _ in range(4):
        for suit in range(0, 64, 16):
            ranks = (cards >> suit) & 0xFFFF
            if ranks & linked:
                linked |= ranks
                cards ^= ranks << suit
    return cards == 0


@kernel()
def _score(row: Bytes, sweeper: int) -> int:
    """Lower is better: the cards of one rank, the sweepers, uncovered and at the right end, and many jumps open.

    From there a sweeper of the right suit is at hand for whatever is left over.
    """
    score, passed = 4 * COVERED_SWEEPER, 0
    for place in range(len(row)):
        is_sweeper = row[place] & RANK == sweeper
        passed += is_sweeper
        score += -COVERED_SWEEPER if is_sweeper else PILE_PAST_SWEEPER * passed
    for place in range(1, len(row)):
        score -= _match(row[place], row[place - 1])
    for place in range(3, len(row)):
        score -= _match(row[place], row[place - 3])
    return score


@kernel()
def _is_new(rows: Bytes, table: Numbers, new: int) -> bool:
    """Enters a row in the table unless it is there. Whole rows are compared, so no two are ever confused."""
    length = rows.shape[1]
    mixed = 0
    for place in range(length):
        mixed = (mixed + rows[new, place]) * 0x2545F4914F6CDD1D
    slot = (mixed >> 32) & (len(table) - 1)
    while table[slot]:
        known = np.int64(table[slot])
        place = 0
        while place < length and rows[known - 1, place] == rows[new, place]:
            place += 1
        if place == length:
            return False
        slot = (slot + 1) & (len(table) - 1)
    table[slot] = new + 1
    return True


@kernel()
def jump_all(beam: Bytes, first: int, last: int, sweeper: int, step: Step, count: int) -> tuple[int, int]:
    """Adds to the `count` rows of a step those that follow from the beam's rows `first` up to `last`.

    Returns the new count, and the first row not tried, which is before `last` only if the step is full.
    """
    rows, origins, scores, table = step
    length = beam.shape[1]
    for parent in range(first, last):
        if count + MOST_JUMPS > len(rows):
            return count, parent
        if not _is_connected(beam[parent]):
            continue
        for source in range(1, length):
            for far in range(2):
                target = source - 1 - 2 * far
                if target < 0 or not _match(beam[parent, source], beam[parent, target]):
                    continue
                for place in range(length - 1):
                    rows[count, place] = beam[parent, place + (place >= source)]
                rows[count, target] = beam[parent, source]
                if _is_new(rows, table, count):
                    origins[count] = 128 * parent + 2 * source + far
                    scores[count] = _score(rows[count], sweeper)
                    count += 1
    return count, last
