"""A search that is depth first from deal to deal, and breadth first between two deals, so that no move is idle.

A round is the positions that one deal leads to before the next. The open rounds lie one after another in `nodes`.
Every position in `table` is in an open round or cannot be won.
"""

from typing import NamedTuple

from games.solver.kernel import kernel

from .board import (
    DEAL,
    DEALS,
    HOME,
    NONE,
    Numbers,
    Terms,
    base_of,
    beaters_of,
    forced_column,
    in_play,
    moved,
)

GOING, WON, EXHAUSTED, FULL = range(4)
STACKED, BASES, PARENT, MOVE, SHIFTS, SCORE = range(6)  # a node. SHIFTS counts moves between columns
FIRST, END, EXPANDED, TRIED, LEVEL = range(5)  # a round. It deals from its nodes one LEVEL of scores after another
DEPTH, STORED, LEAST, BEST_LENGTH = range(4)  # the counters
START = -1  # the move to the first node
MOST_MOVES = 16
NO_SCORE = 1 << 30
FORGOTTEN = -1


class Search(NamedTuple):
    nodes: Numbers
    rounds: Numbers
    counters: Numbers
    best: Numbers  # the moves that were chosen on the way to the fewest cards, last first
    table: Numbers  # pairs of `stacked` and `bases`; never full


@kernel()
def _count(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@kernel()
def _slot(table: Numbers, stacked: int, bases: int) -> int:
    mixed = stacked * 0x2545F4914F6CDD1D + bases
    slot = ((mixed ^ (mixed >> 29)) * 0x2545F4914F6CDD1D >> 36) & (len(table) - 1)
    while table[slot, BASES] and (table[slot, STACKED] != stacked or table[slot, BASES] != bases):
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel()
def _add(facts: Numbers, terms: Terms, search: Search, parent: int, move: int) -> None:
    """Adds to the last round the position after a move and all that it forces, unless that is known."""
    nodes, rounds, counters, best, table = search
    stacked, bases = nodes[parent, STACKED], nodes[parent, BASES]
    if move != START:
        stacked, bases = moved(facts, stacked, bases, move)
    while True:
        column = forced_column(facts, terms, stacked, bases)
        if column < 0:
            break
        stacked, bases = moved(facts, stacked, bases, 8 * column + HOME)
    slot = _slot(table, stacked, bases)
    if table[slot, BASES]:
        return
    table[slot, STACKED], table[slot, BASES] = stacked, bases
    counters[STORED] += 1
    node = rounds[counters[DEPTH], END]
    rounds[counters[DEPTH], END] += 1
    cards = _count(in_play(stacked, bases))
    nodes[node, STACKED], nodes[node, BASES], nodes[node, PARENT], nodes[node, MOVE] = stacked, bases, parent, move
    nodes[node, SHIFTS] = nodes[parent, SHIFTS] + (move != DEAL and move & 7 < HOME)
    nodes[node, SCORE] = 2 * cards + _count(stacked) + nodes[node, SHIFTS]
    # Four aces may lie in stock, and then only dealing them wins.
    left = cards + (bases >> DEALS < terms.last_deal)
    if left < counters[LEAST]:
        length = 0
        while node:
            best[length], node, length = nodes[node, MOVE], nodes[node, PARENT], length + 1
        counters[LEAST], counters[BEST_LENGTH] = left, length


@kernel()
def _choices(facts: Numbers, terms: Terms, stacked: int, bases: int) -> int:
    """A bit for each move but the deal. After the last deal all empty columns are alike."""
    moves, more_deals = 0, bases >> DEALS < terms.last_deal
    for source in range(4):
        if base_of(bases, source) == NONE:
            continue
        if beaters_of(facts, terms, stacked, bases, source):
            moves |= 1 << (8 * source + HOME)
        if more_deals or moved(facts, stacked, bases, 8 * source + HOME)[0] != stacked:
            for target in range(4):
                if base_of(bases, target) == NONE:
                    moves |= 1 << (8 * source + target)
                    if not more_deals:
                        break
    return moves


@kernel()
def _next_to_deal(nodes: Numbers, round_: Numbers) -> int:
    """The node with the least score that has not been dealt from, or -1."""
    while round_[LEVEL] != NO_SCORE:
        for node in range(round_[TRIED], round_[END]):
            if nodes[node, SCORE] == round_[LEVEL]:
                round_[TRIED] = node + 1
                return node
        level = NO_SCORE
        for node in range(round_[FIRST], round_[END]):
            if round_[LEVEL] < nodes[node, SCORE] < level:
                level = nodes[node, SCORE]
        round_[TRIED], round_[LEVEL] = round_[FIRST], level
    return -1


@kernel()
def run(facts: Numbers, terms: Terms, search: Search, steps: int) -> int:
    """Goes on with a search. Each step stores at most MOST_MOVES positions."""
    nodes, rounds, counters, _, _ = search
    for _ in range(steps):
        depth = counters[DEPTH]
        end = rounds[depth, END]
        if end + MOST_MOVES > len(nodes):
            return FULL
        if not end:
            node, moves = 0, 1
        elif rounds[depth, EXPANDED] < end:
            node = rounds[depth, EXPANDED]
            rounds[depth, EXPANDED] += 1
            moves = _choices(facts, terms, nodes[node, STACKED], nodes[node, BASES]) << 1
        else:
            node = _next_to_deal(nodes, rounds[depth]) if depth < terms.last_deal else -1
            if node < 0:
                if not depth:
                    return EXHAUSTED
                counters[DEPTH] -= 1
                continue
            counters[DEPTH] += 1
            for field in range(LEVEL):
                rounds[depth + 1, field] = end
            rounds[depth + 1, LEVEL] = -1
            moves = 2 << DEAL
        for move in range(START, DEAL + 1):
            if moves >> (move - START) & 1:
                _add(facts, terms, search, node, move)
        if counters[LEAST] == 4:
            return WON
        if not rounds[0, END]:
            return EXHAUSTED
    return GOING


@kernel()
def forget(nodes: Numbers, table: Numbers) -> None:
    for node in range(len(nodes)):
        slot = _slot(table, nodes[node, STACKED], nodes[node, BASES])
        if table[slot, BASES]:
            table[slot, BASES] = FORGOTTEN
