"""One step of a beam search over Pyramid positions.

The spares are the waste from the bottom up and then the stock from the top down, an order that tapping never changes.
The stock goes round without limit, so every spare is always within reach. Whether a position can be won therefore
depends only on the pyramid and on how many spares of each rank are left, and no win needs a pair of two spares.

A row's key is a bit for each place that holds a card, and above those three bits for each rank, which count the spares
used. Its cost is the moves made.
"""

from games.engine.cards import KING
from games.solver.beam import COST, KEY, LEFT, MOVE, PARENT, Numbers
from games.solver.kernel import kernel

SPARES, STOCK_TOP = MOVE + 1, MOVE + 2  # in a row: a bit for each spare that is left, and where the stock starts
PLACE_BITS = 28
MOST_MOVES = 6 * 16 + 28  # six pairs of ranks with four cards each, and a spare for every place
# A move is its place, plus PARTNER times another place or one of these.
PARTNER, SPARE, ALONE = 32, 28, 29


@kernel()
def _fetched(spares: Numbers, left: int, top: int, wanted: int) -> tuple[int, int, int]:
    """The taps to the nearest spare of a rank, or -1, and the spares and the stock's top once it has gone.

    A king on the way goes home, which is one move as turning it is, and shortens the next round.
    """
    waste = top - 1
    while waste >= 0 and not left >> waste & 1:
        waste -= 1
    if waste >= 0 and spares[waste] == wanted:
        return 0, left - (1 << waste), top
    taps = 0
    for _ in range(len(spares) + 1):
        if top == len(spares):
            top, taps = 0, taps + 1
            continue
        if left >> top & 1:
            if spares[top] == wanted:
                return taps, left - (1 << top), top
            if spares[top] == KING:
                left -= 1 << top
            taps += 1
        top += 1
    return -1, left, top


@kernel()
def follow(ranks: Numbers, covers: Numbers, spares: Numbers, beam: Numbers, new: Numbers) -> int:
    """Sends a free king home, which can do no harm, or else makes each pair that has a card of the pyramid."""
    count = 0
    for parent in range(len(beam)):
        key = beam[parent, KEY]
        free = king = 0
        for place in range(PLACE_BITS):
            if key >> place & 1 and not key & covers[place]:
                free |= 1 << place
                king = 1 << place if ranks[place] == KING else king
        free = king if king else free
        for place in range(PLACE_BITS):
            if not free >> place & 1:
                continue
            wanted = KING - ranks[place]
            for partner in range(ALONE if king else place + 1, ALONE + 1 if king else ALONE):
                after, taps, gone = key - (1 << place), 0, 1
                left, top = beam[parent, SPARES], beam[parent, STOCK_TOP]
                if partner == SPARE:
                    taps, left, top = _fetched(spares, left, top, wanted)
                    if taps < 0:
                        continue
                    after += 1 << (PLACE_BITS + 3 * (wanted - 1))
                elif partner != ALONE:
                    if not free >> partner & 1 or ranks[partner] != wanted:
                        continue
                    after, gone = after - (1 << partner), 2
                new[count, KEY] = after
                new[count, COST] = beam[parent, COST] + taps + 1
                new[count, LEFT] = beam[parent, LEFT] - gone
                new[count, PARENT] = parent
                new[count, MOVE] = place + PARTNER * partner
                new[count, SPARES] = left
                new[count, STOCK_TOP] = top
                count += 1
    return count
