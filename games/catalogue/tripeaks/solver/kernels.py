"""One step of a beam search over TriPeaks positions.

A row's key is a bit for each place that holds a card, and above those the rank on the waste. Its cost is the stock
cards turned. Of two rows with one key the cheaper can do all that the other can, since it may always turn more.
"""

from games.solver.beam import COST, KEY, LEFT, MOVE, PARENT, Numbers
from games.solver.kernel import kernel

PLACE_BITS = 28
MOST_MOVES = 28
TURN = 32  # a move is its place, plus this for each stock card turned first
NEVER = -1


@kernel()
def follow(ranks: Numbers, covers: Numbers, waits: Numbers, beam: Numbers, new: Numbers) -> int:
    """Takes each free card as soon as the waste allows.

    `waits[turned, rank]` is how many more stock cards must be turned to show a neighbour of the rank.
    """
    count = 0
    for parent in range(len(beam)):
        top = beam[parent, KEY] >> PLACE_BITS
        held = beam[parent, KEY] - (top << PLACE_BITS)
        for place in range(PLACE_BITS):
            if not held >> place & 1 or held & covers[place]:
                continue
            gap = abs(ranks[place] - top)
            turns = 0 if top and (gap == 1 or gap == 12) else waits[beam[parent, COST], ranks[place]]
            if turns == NEVER:
                continue
            new[count, KEY] = held - (1 << place) + (ranks[place] << PLACE_BITS)
            new[count, COST] = beam[parent, COST] + turns
            new[count, LEFT] = beam[parent, LEFT] - 1
            new[count, PARENT] = parent
            new[count, MOVE] = place + TURN * turns
            count += 1
    return count
