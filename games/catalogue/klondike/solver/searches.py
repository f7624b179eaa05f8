"""The two searches: a beam that finds short wins, and a depth-first search that finds the rest or proves a loss."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Verdict
from games.solver.search import Budget

from . import kernels
from .kernels import Numbers

RESERVE = 0.02  # seconds kept for turning steps into moves and replaying them
LONGEST_BEAM = 160  # steps
DEEPEST = 50_000  # steps
VISITS_A_SLICE = 20_000


class Way(NamedTuple):
    verdict: Verdict
    steps: list[int]


def beam(layout: Numbers, start: Numbers, width: int, budget: Budget) -> Way:
    """Keeps the `width` best positions after each step. Without a win, gives the way to the best of all."""
    seen = np.zeros((width * LONGEST_BEAM * 5 // 4, 2), np.int64)
    room = 12 * width + kernels.MOST_MOVES
    rows, out = np.empty((2, room, kernels.FIELDS), np.int64)
    work, order = np.empty(room, np.int64), np.zeros(1, np.int64)
    rows[0] = start
    history: list[tuple[NDArray[np.int32], NDArray[np.int8]]] = []
    best = (np.inf, 0, 0)  # the least work left, after how many steps, and in which row
    while len(history) < LONGEST_BEAM and best[0] and (not history or budget.left() > RESERVE):
        count = kernels.advance(layout, rows, order, width, seen, out, work)
        if not count:
            break
        rows, out = out, rows
        history.append((rows[:count, kernels.LINK].astype(np.int32), rows[:count, kernels.STEP].astype(np.int8)))
        scores = work[:count] + rows[:count, kernels.TAPS]
        order = scores.astype(np.int16).argsort(kind="stable")
        at = int(order[work[order].argmin()])
        best = min(best, (work[at], len(history), at))
    work_left, length, at = best
    steps = []
    for links, last_steps in reversed(history[:length]):
        steps.append(int(last_steps[at]))
        at = links[at]
    return Way(Verdict.UNKNOWN if work_left else Verdict.WINNABLE, steps[::-1])


def depth_first(layout: Numbers, start: Numbers, slots: int, budget: Budget) -> Way:
    """Tries everything, until its table of `slots` positions is full or the time is up."""
    seen, steps = np.zeros((slots, 2), np.int64), np.empty(DEEPEST, np.int64)
    stack, progress = np.empty((DEEPEST, kernels.FIELDS), np.int64), np.zeros(3, np.int64)
    stack[0], progress[kernels.HEIGHT] = start, 1
    outcome = kernels.SEARCHING
    while outcome == kernels.SEARCHING and budget.left() > RESERVE:
        outcome = kernels.dig(layout, stack, steps, seen, progress, VISITS_A_SLICE)
    if outcome == kernels.WON:
        return Way(Verdict.WINNABLE, steps[1 : progress[kernels.DEPTH] + 1].tolist())
    return Way(Verdict.LOST if outcome == kernels.EXHAUSTED else Verdict.UNKNOWN, [])
