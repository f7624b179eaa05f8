"""Runs the FreeCell search within a budget."""

import numpy as np

from games.engine import VARIANTS, Move, Position, Verdict, deal
from games.solver.search import Budget, Found

from . import kernels
from .encoding import decode, encode
from .kernels import BEST, BEST_ESTIMATE, COUNT, MOVE, PARENT, PRIORITIES, WORDS, Tree

START = 1
SLICE = 1000  # expansions: a few milliseconds
RESERVE = 0.015  # seconds for decoding and replaying the line
# The most positions to keep, and what a move adds to a position's priority. Dear moves give short lines; cheap ones
# find a way through hard deals.
ATTEMPTS = ((60_000, 10), (1_040_000, 3))


def warm_up() -> None:
    variant = VARIANTS["freecell"]
    search(deal(variant, variant.pack), Budget(0))


def search(position: Position, budget: Budget) -> Found:
    for size, move_cost in ATTEMPTS:
        tree = _planted(position, size)
        outcome = _grown(tree, move_cost, budget)
        if outcome != kernels.FULL:
            break
    if outcome == kernels.EXHAUSTED:
        return Found(Verdict.LOST)
    return Found(Verdict.WINNABLE if outcome == kernels.WON else Verdict.UNKNOWN, _best_line(position, tree))


def _planted(position: Position, size: int) -> Tree:
    """A tree with room for `size` positions, of about 80 bytes each."""
    positions = np.empty((size, 8 * WORDS), np.uint8)
    tree = Tree(
        positions=positions,
        words=positions.view(np.uint64),
        links=np.empty((size, 4), np.int32),
        table=np.zeros(2 << (size - 1).bit_length(), np.int32),
        waiting=np.zeros(PRIORITIES, np.int32),
        progress=np.zeros(4, np.int32),
    )
    tree.positions[START], tree.links[START], tree.waiting[0] = encode(position), 0, START
    tree.progress[[COUNT, BEST, BEST_ESTIMATE]] = START + 1, START, np.iinfo(np.int32).max
    return tree


def _grown(tree: Tree, move_cost: int, budget: Budget) -> int:
    while True:
        outcome = kernels.grow(tree, move_cost, SLICE)
        if outcome != kernels.SEARCHING or budget.left() < RESERVE:
            return outcome


def _best_line(position: Position, tree: Tree) -> list[Move]:
    steps = []
    number = tree.progress[BEST]
    while number != START:
        steps.append((int(tree.links[number, MOVE]), tree.positions[number]))
        number = tree.links[number, PARENT]
    return decode(position, reversed(steps))
