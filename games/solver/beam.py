"""Ever wider beam searches, for a game whose positions fit a row of numbers and never come round again.

The game's kernel gives the rows that follow from a row. Of those with one key only the cheapest is kept, so it must be
able to win if any of them can. A beam that never had to drop another row has then tried everything.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Verdict

from .kernel import kernel
from .search import Budget

Numbers = NDArray[np.int64]

# A row starts with these, and a game may add its own. LEFT is the work left, and PARENT a row of the beam before.
KEY, COST, LEFT, PARENT, MOVE = range(5)
SLICE = 500  # rows of a beam: a few milliseconds
RESERVE = 0.015  # seconds for ordering and replaying the line
MOST_ROWS = 400_000  # in one step, which bounds the memory


class Game(NamedTuple):
    start: Sequence[int]
    follow: Callable[[Numbers, Numbers], int]  # writes the rows that follow from some rows, and counts them
    most_moves: int  # from one row
    widths: Sequence[int]
    moves_for_a_unit: int  # of work, when rows are ranked


class Attempt(NamedTuple):
    left: int
    moves: list[int]
    tried_everything: bool


def best_moves(game: Game, budget: Budget) -> tuple[Verdict, list[int]]:
    """The verdict, and the game's own numbers for the moves to a win or else to the least work left."""
    attempts = []
    for width in game.widths:
        attempts.append(attempt := _attempt(game, width, budget))
        if not attempt.left:
            return Verdict.WINNABLE, attempt.moves
        if attempt.tried_everything:
            return Verdict.LOST, []
        if budget.left() < RESERVE:
            break
    return Verdict.UNKNOWN, min(attempts).moves


def _attempt(game: Game, width: int, budget: Budget) -> Attempt:
    beam = np.array([game.start], np.int64)
    history: list[NDArray[np.int32]] = []
    best = (game.start[LEFT], game.start[COST], 0, 0)  # and the step and the row that have them
    tried_everything = True
    while len(beam):
        beam, kept_all = _next_beam(game, beam, width, budget)
        tried_everything &= kept_all
        history.append(beam[:, PARENT : MOVE + 1].astype(np.int32))
        if len(beam):
            row = int(beam[:, LEFT].argmin())
            best = min(best, (int(beam[row, LEFT]), int(beam[row, COST]), len(history), row))
    left, _, steps, row = best
    moves = []
    for origins in reversed(history[:steps]):
        row, move = origins[row].tolist()
        moves.append(move)
    return Attempt(left, moves[::-1], tried_everything)


def _next_beam(game: Game, beam: Numbers, width: int, budget: Budget) -> tuple[Numbers, bool]:
    """The best rows after one more move, best first, and whether they are all that there are.

    Once time is up the beam narrows to a few rows, so that it still comes to an end worth aiming for.
    """
    size = min(len(beam) * game.most_moves, MOST_ROWS)
    rows = np.empty((size, beam.shape[1]), np.int64)
    table = np.zeros(1 << (size * 3 // 2).bit_length(), np.int32)
    new = np.empty((min(len(beam), SLICE) * game.most_moves, beam.shape[1]), np.int64)
    count, whole = 0, True
    for first in range(0, len(beam), SLICE):
        made = game.follow(beam[first : first + SLICE], new)
        if count + made > size:
            whole = False
            break
        count = _merge(new[:made], first, rows, table, count)
        if budget.left() < RESERVE:
            width, whole = min(width, 16), first + SLICE >= len(beam)
            break
    scores = (rows[:count, COST] + game.moves_for_a_unit * rows[:count, LEFT]).astype(np.int16)
    return rows.take(np.argsort(scores, kind="stable")[:width], axis=0), whole and count <= width


@kernel()
def _merge(new: Numbers, first: int, rows: Numbers, table: NDArray[np.int32], count: int) -> int:
    """Adds to the `count` rows of a step those that follow from the slice at `first`. Returns the new count."""
    for number in range(len(new)):
        key = new[number, KEY]
        slot = ((key ^ (key >> 31)) * 0x2545F4914F6CDD1D >> 36) & (len(table) - 1)
        while table[slot] and rows[table[slot] - 1, KEY] != key:
            slot = (slot + 1) & (len(table) - 1)
        if not table[slot]:
            count += 1
            table[slot] = count
        elif rows[table[slot] - 1, COST] <= new[number, COST]:
            continue
        row = table[slot] - 1
        for column in range(new.shape[1]):
            rows[row, column] = new[number, column]
        rows[row, PARENT] += first
    return count
