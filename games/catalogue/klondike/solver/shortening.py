"""Tidies the depth-first search's wins, which take cards home too early and tap the stock with no thought."""

import numpy as np

from games.engine import Verdict
from games.solver.search import Budget

from . import kernels
from .kernels import HOMEWARD, Numbers
from .searches import RESERVE, beam

WIDTH = 300
STRIDE = 6  # steps


def shortened(layout: Numbers, start: Numbers, steps: list[int], budget: Budget) -> list[int]:
    """Follows the win only until the beam can take over."""
    steps = _without_round_trips(layout, start, steps, budget)
    rows = _follow(layout, start, steps)
    for done in range(STRIDE, len(rows), STRIDE):
        if budget.left() <= RESERVE:
            break
        rest = beam(layout, rows[done], WIDTH, budget)
        if rest.verdict == Verdict.WINNABLE:
            return steps[:done] + rest.steps
    return steps


def _without_round_trips(layout: Numbers, start: Numbers, steps: list[int], budget: Budget) -> list[int]:
    """A card that goes home only to come back stays on its column, or goes straight to one, where that works."""
    back = 0
    while back < len(steps) and budget.left() > RESERVE:
        card = steps[back]
        if card + HOMEWARD in steps[:back]:
            away = max(at for at in range(back) if steps[at] == card + HOMEWARD)
            for instead in ([], [card]):
                shorter = steps[:away] + instead + steps[away + 1 : back] + steps[back + 1 :]
                if len(_follow(layout, start, shorter)) > len(shorter):
                    steps, back = shorter, away - 1
                    break
        back += 1
    return steps


def _follow(layout: Numbers, start: Numbers, steps: list[int]) -> list[Numbers]:
    """The start and the position after each step, as far as the steps can be made."""
    rows, out = [start], np.empty((kernels.MOST_MOVES, kernels.FIELDS), np.int64)
    for step in steps:
        count = kernels.expand(layout, rows[-1][np.newaxis], 0, out, 0, 0, False)
        possible = out[:count, kernels.STEP].tolist()
        if step not in possible:
            break
        rows.append(out[possible.index(step)].copy())
    return rows
