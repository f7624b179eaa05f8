"""Runs Accordion's beam searches within a budget."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.engine import Position, Verdict
from games.engine.cards import ACE, KING
from games.solver.search import Budget, Found

from .encoding import decode, encode
from .kernels import MOST_JUMPS, RANK, Bytes, Numbers, Step, jump_all

SLICE = 1000  # rows of a beam: a few milliseconds
RESERVE = 0.025  # seconds for ordering and replaying the line
FIRST_WIDTH = 64
# These bound the memory: a step's size, and a beam's width times the length of the row.
STEP_BYTES = 45_000_000
BEAM_CARDS = 6_000_000


class Attempt(NamedTuple):
    jumps: list[tuple[int, int]]  # from place to place, as far as the beam came
    tried_everything: bool


def warm_up() -> None:
    sweep([ACE, KING], ACE, FIRST_WIDTH, Budget(float("inf")))


def search(position: Position, budget: Budget) -> Found:
    row = encode(position)
    best: list[tuple[int, int]] = []
    for sweeper, width in _plans(row):
        attempt = sweep(row, sweeper, width, budget)
        if len(attempt.jumps) == len(row) - 1:
            return Found(Verdict.WINNABLE, decode(position, attempt.jumps))
        if attempt.tried_everything:
            return Found(Verdict.LOST)
        best = max(best, attempt.jumps, key=len)
        if budget.left() < RESERVE:
            break
    return Found(Verdict.UNKNOWN, decode(position, best))


def _plans(row: list[int]) -> Iterator[tuple[int, int]]:
    """Sweeper ranks and beam widths to try, starting with the ranks that lie furthest right."""
    ranks = sorted(
        range(ACE, KING + 1),
        key=lambda rank: -sum(len(row) + place for place, card in enumerate(row) if card & RANK == rank),
    )
    widest = BEAM_CARDS // len(row)
    for number, rank in enumerate(ranks[:4] * 2 + ranks):
        # Another rank is the cheaper way to a win, but only width can prove a loss.
        yield rank, min(FIRST_WIDTH * 4 ** max(0, number - 3), widest)


def sweep(row: list[int], sweeper: int, width: int, budget: Budget) -> Attempt:
    beam = np.array([row], np.uint8)
    history: list[Numbers] = []
    tried_everything = True
    while beam.shape[1] > 1:
        beam, origins, kept_all = _next_beam(beam, sweeper, width, budget)
        tried_everything &= kept_all
        if not len(beam):
            break
        history.append(origins)
    return Attempt(_jumps_to_best(history), tried_everything)


def _next_beam(beam: Bytes, sweeper: int, width: int, budget: Budget) -> tuple[Bytes, Numbers, bool]:
    """The best rows after one more jump, best first, with their origins, and whether they are all that there are.

    Once time is up the beam narrows to a few rows, so that it still comes to an end worth aiming for.
    """
    step = _empty_step(beam)
    count = done = 0
    while done < len(beam):
        last = min(done + SLICE, len(beam))
        count, done = jump_all(beam, done, last, sweeper, step, count)
        if budget.left() < RESERVE:
            width = FIRST_WIDTH
            break
        if done < last:
            break
    best = np.argsort(step.scores[:count], kind="stable")[:width]
    return step.rows.take(best, axis=0), step.origins[best], done == len(beam) and count <= width


def _empty_step(beam: Bytes) -> Step:
    width, length = beam.shape
    size = min(width * length, STEP_BYTES // (length + 24)) + MOST_JUMPS
    return Step(
        rows=np.empty((size, length - 1), np.uint8),
        origins=np.empty(size, np.int32),
        scores=np.empty(size, np.int16),
        table=np.zeros(1 << (size * 3 // 2).bit_length(), np.int32),
    )


def _jumps_to_best(history: list[Numbers]) -> list[tuple[int, int]]:
    jumps, number = [], 0
    for origins in reversed(history):
        number, jump = divmod(int(origins[number]), 128)
        source, far = divmod(jump, 2)
        jumps.append((source, source - 1 - 2 * far))
    return jumps[::-1]
