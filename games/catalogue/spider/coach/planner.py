"""Spider's planner: a best-first search for the tidiest table that the face-up cards allow.

It plays round a card that would turn up, and never reads a face-down one. A fallible player is a short search.
A column is its top link, and each link names the one below, so positions share all that a move leaves alone.
"""

import numpy as np
from numpy.typing import NDArray

from games.coach.best_first import is_first, pop, push
from games.coach.tables import DOWN, LONGEST_LINE, RANK, Line, Style, Table, note, note_tap, roll, shift, turn_up
from games.solver.kernel import kernel

Numbers = NDArray[np.int64]

STOCK, HOMES, COLUMNS, WIDTH, KING = 0, 1, 9, 10, 13  # rows of a table, and sizes
# The places of a style's weights. `PLAYERS`, beside the coach, says what each is.
LOOKS, WHIM, A_MOVE = range(3)
ON_OTHER_SUIT, ON_WRONG_RANK, ON_FACE_DOWN, ON_FLOOR, KING_ON_FLOOR, FOR_A_RANK, FOR_A_KING, FOR_HIGHER = range(3, 11)
FACE_DOWN, CLUTTER, FIRST_GAP, NEXT_GAP, TURN_UP, WHOLE_SUIT, VARIETY, LENGTH, BURYING, KING_BURYING = range(11, 21)

CARD, BELOW, RUN, PIECES, HIDDEN, COST, TOTAL, KEY = range(8)  # a link. COST leaves out CLUTTER, and TOTAL has it
PARENT, MOVE, DEPTH, SUITS = range(WIDTH, WIDTH + 4)  # a node, after its columns
WORST, NODE_BITS = 100_000, 22
ROOTS = np.array([round(16 * pieces**0.5) for pieces in range(105)])
MIXER = 0x2545F4914F6CDD1D


@kernel("i8(i8[:, ::1], i8, i8, i8, i8[::1])", inline="always")
def _lay(links: Numbers, new: int, below: int, card: int, style: Style) -> int:
    under, rank, run = links[below, CARD], card & RANK, 1
    if card >= DOWN:
        card, cost = DOWN, style[FACE_DOWN]
    elif under == card + 1:
        run = links[below, RUN] + 1
        cost = -style[LENGTH] * run // 8
    elif not under:
        cost = style[KING_ON_FLOOR] if rank == KING else style[ON_FLOOR] + style[FOR_A_RANK] * rank // 4
    elif under & RANK == rank + 1:
        cost = style[ON_OTHER_SUIT] + style[FOR_A_RANK] * rank // 4
    else:
        cost = (
            style[ON_FACE_DOWN] if under == DOWN else style[ON_WRONG_RANK] + style[FOR_HIGHER] * (rank > under & RANK)
        )
        cost += style[FOR_A_RANK] * rank // 4 + style[FOR_A_KING] * (rank == KING)
    links[new, CARD], links[new, BELOW], links[new, RUN] = card, below, run
    links[new, PIECES] = links[below, PIECES] + (run == 1)
    links[new, HIDDEN] = hidden = links[below, HIDDEN] + (card == DOWN)
    if hidden and run == 1 and card != DOWN:
        cost += style[BURYING] + style[KING_BURYING] * hidden * (rank == KING)
    links[new, COST] = links[below, COST] + cost
    links[new, TOTAL] = links[new, COST] + style[CLUTTER] * ROOTS[links[new, PIECES]] // 16
    key = (links[below, KEY] + card) * MIXER
    links[new, KEY] = key ^ (key >> 29)
    return new


@kernel(inline="always")
def _appraise(links: Numbers, nodes: Numbers, node: int, style: Style, filling: bool) -> tuple[int, int]:
    """A table's cost and its hash. While `filling` for a deal, an empty column is the worst of all."""
    cost, key, gaps, ranks, turns_up = -style[WHOLE_SUIT] * nodes[node, SUITS], 1, 0, 0, 0
    for column in range(WIDTH):
        link = nodes[node, column]
        cost, key, gaps = cost + links[link, TOTAL], key + links[link, KEY], gaps + (link == 0)
        turns_up += links[link, CARD] == DOWN
        bit = 1 << (links[link, CARD] & RANK)
        if bit > 2 and not ranks & bit:
            cost, ranks = cost - style[VARIETY], ranks | bit
    if gaps:
        cost -= -WORST * gaps if filling else style[FIRST_GAP] + style[NEXT_GAP] * (gaps - 1) + WORST * (gaps == WIDTH)
    return cost - style[TURN_UP] * turns_up, key


@kernel()
def _search(table: Table, style: Style, looks: int, whim: int, filling: bool) -> tuple[Numbers, int]:
    """The nodes, and the best of them. Node 0 is the table as it is."""
    room = 8 * looks + 200
    links, nodes = np.empty((4 * room + 200, KEY + 1), np.int64), np.empty((room, SUITS + 1), np.int64)
    heap, seen = np.empty(room + 1, np.int64), np.zeros(2 << int(np.log2(room) + 1), np.int64)
    for field in range(KEY + 1):
        links[0, field] = 0
    laid, cards, heap[0] = 1, 0, 0
    for column in range(WIDTH):
        link = 0
        for at in range(1, table[COLUMNS + column, 0] + 1):
            link, laid, cards = _lay(links, laid, link, table[COLUMNS + column, at], style), laid + 1, cards + 1
        nodes[0, column] = link
    nodes[0, DEPTH] = nodes[0, SUITS] = 0
    least, key = _appraise(links, nodes, 0, style, filling)
    least += ((key * whim >> 40) & 255) * style[WHIM] >> 8
    is_first(seen, key)
    push(heap, 0)
    count, best = 1, 0
    while heap[0] and looks:
        parent, looks = pop(heap) & (1 << NODE_BITS) - 1, looks - 1
        for source in range(WIDTH):
            link, gap_tried = nodes[parent, source], False
            rank, run = links[link, CARD] & RANK, links[link, RUN]
            for target in range(WIDTH if rank else 0):
                onto = nodes[parent, target]
                size = (links[onto, CARD] & RANK) - rank if onto else max(1, run - (links[link, PIECES] == 1))
                if not 1 <= size <= run or (gap_tried and not onto):
                    continue
                if count == room or laid + KING > len(links):
                    return nodes, best
                gap_tried |= not onto
                rest, mark = link, laid
                for step in range(size):
                    rest = links[rest, BELOW]
                    onto, laid = _lay(links, laid, onto, links[link, CARD] + size - 1 - step, style), laid + 1
                whole = links[onto, RUN] == KING
                for _ in range(KING * whole):
                    onto = links[onto, BELOW]
                for column in range(WIDTH):
                    nodes[count, column] = nodes[parent, column]
                nodes[count, source], nodes[count, target] = rest, onto
                nodes[count, SUITS] = nodes[parent, SUITS] + whole
                cost, key = _appraise(links, nodes, count, style, filling)
                never_deals = table[STOCK, 0] and cards - KING * nodes[count, SUITS] < WIDTH
                if never_deals or not is_first(seen, key):
                    laid = mark
                    continue
                nodes[count, PARENT], nodes[count, DEPTH] = parent, nodes[parent, DEPTH] + 1
                nodes[count, MOVE] = source << 8 | target << 4 | size
                cost += style[A_MOVE] * nodes[count, DEPTH] + (((key * whim >> 40) & 255) * style[WHIM] >> 8)
                if cost < least:
                    best, least = count, cost
                push(heap, cost << NODE_BITS | count)
                count += 1
    return nodes, best


@kernel()
def _settle(table: Table) -> bool:
    """Turns cards up and sends whole suits home. Returns whether there was any."""
    changed = False
    for column in range(COLUMNS, COLUMNS + WIDTH):
        while table[column, 0]:
            height, run = int(table[column, 0]), 1
            changed |= table[column, height] >= DOWN
            turn_up(table, column)
            while run < height and table[column, height - run] == table[column, height] + run:
                run += 1
            if run < KING:
                break
            shift(table, column, HOMES, KING)
            changed = True
    return changed


@kernel()
def plan(table: Table, style: Style, whim: int, line: Line) -> bool:
    """Plays on until a card is seen or a suit is done. False if it finds no way to that."""
    looks, filling = style[LOOKS], False
    while line[0] < LONGEST_LINE:
        nodes, best = _search(table, style, looks, whim, filling)
        for depth in range(min(nodes[best, DEPTH], LONGEST_LINE - line[0])):
            step = best
            while nodes[step, DEPTH] > depth + 1:
                step = nodes[step, PARENT]
            move = nodes[step, MOVE]
            shift(table, COLUMNS + (move >> 8), COLUMNS + (move >> 4 & 15), move & 15)
            note(line, COLUMNS + (move >> 8), COLUMNS + (move >> 4 & 15), move & 15)
            if _settle(table):
                return True
        if best:
            continue
        if table[STOCK, 0] and table[COLUMNS:, 0].min():
            for column in range(min(WIDTH, table[STOCK, 0])):
                shift(table, STOCK, COLUMNS + column, 1)
            note_tap(line)
            _settle(table)
            return True
        if table[STOCK, 0] and not filling:
            filling = True
        elif looks > 10 * style[LOOKS]:
            break
        else:
            looks *= 4
    return False


@kernel()
def play(table: Table, suits: int, style: Style, line: Line) -> int:
    """The work left is in runs and face-down cards, since most lost games finish no suit."""
    whim = (2 * roll(1 << 40) + 1) * MIXER
    while True:
        left = int(table[STOCK, 0])
        for column in range(COLUMNS, COLUMNS + WIDTH):
            for at in range(1, table[column, 0] + 1):
                left += at == 1 or table[column, at] >= DOWN or table[column, at - 1] != table[column, at] + 1
        if not left or not plan(table, style, whim, line):
            return left
