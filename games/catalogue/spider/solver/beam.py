"""One attempt at a position: all tables advance a move at a time, and only the best few are kept."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from games.engine import Position, Verdict
from games.solver.search import Budget, Found

from . import kernels
from .encoding import NO_STEP, encode_rows, encode_table, line_to
from .kernels import COLUMNS, EVERY_MOVE, FILLING_MOVES, LIKELY_MOVES, OPTION, SCORES, STEP, TABLE, Records
from .scoring import LYING

MOST_STEPS = 8_000_000  # 48 MB, touched only as it is used
REPLAY_SECONDS = 0.02
ROW_COST = 250  # about what a deal adds to the score, for comparing tables before and after it
# Tables of one family differ only in where their runs are parked, and would crowd out all others.
ALIKE_IN_LAYER, ALIKE_AT_DEAL = 8, 4
# How many moves may pass without a better score, before a deal and after the last.
PATIENCE, LAST_PATIENCE = 5, 15


class Stop(Exception):
    """The attempt is over before its tables have run out."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


class Beam:
    """Keeps at most `width` tables. An exhaustive one makes every move, and gives up rather than drop a table."""

    def __init__(self, position: Position, width: int, budget: Budget, *, exhaustive: bool) -> None:
        self.width, self.budget, self.exhaustive = width, budget, exhaustive
        self.start, self.rows = encode_table(position), encode_rows(position)
        self.options, self.first = np.empty(24 * width + 2000, OPTION), np.empty(SCORES, np.int32)
        self.seen = np.empty(48 * width, np.int64)
        self.trail, self.steps = np.empty(min(MOST_STEPS, 2000 * width), STEP), 0
        self.best_score, self.best_step = float("inf"), NO_STEP

    def run(self) -> Found:
        try:
            tables = self.start
            while self.rows:
                tables = self._best_of(self._layers(tables, EVERY_MOVE if self.exhaustive else LIKELY_MOVES))
                tables = self._best_of(self._dealt(tables))
                self.rows.pop(0)
            for _ in self._layers(tables, EVERY_MOVE if self.exhaustive else LIKELY_MOVES):
                pass
            verdict = Verdict.LOST if self.exhaustive else Verdict.UNKNOWN
        except Stop as stop:
            verdict = stop.verdict
        return Found(verdict, () if verdict == Verdict.LOST else line_to(self.best_step, self.trail))

    def _layers(self, tables: Records, which: int) -> Iterator[Records]:
        """These tables, those one move on, and so on without dealing, for as long as they get better."""
        self.seen.fill(0)
        patience = PATIENCE if self.rows else LAST_PATIENCE
        lowest, idle, first_step = float("inf"), 0, self.steps
        while len(tables):
            self._note_best(tables)
            yield tables
            score = int(tables["score"][0])
            lowest, idle = min(lowest, score), 0 if score < lowest else idle + 1
            if idle > patience and which == LIKELY_MOVES:
                return
            # Any fuller and it would forget tables, and go round in circles.
            if self.exhaustive and self.steps - first_step > 0.7 * len(self.seen):
                raise Stop(Verdict.UNKNOWN)
            tables = self._moved(tables, which)

    def _moved(self, tables: Records, which: int) -> Records:
        """The best new tables one move on from these."""
        self._check_room()
        all_listed = kernels.list_options(tables, which, bool(self.rows), LYING, self.options, self.first)
        chosen = np.empty(self.width, TABLE)
        most_alike = self.width if self.exhaustive else ALIKE_IN_LAYER
        count = kernels.take_options(
            tables,
            self.options,
            self.first,
            chosen,
            most_alike,
            self.seen,
            self.trail,
            self.steps,
            LYING,
        )
        self.steps += count
        if self.exhaustive and (count == self.width or not all_listed):
            raise Stop(Verdict.UNKNOWN)
        return chosen[:count]

    def _dealt(self, tables: Records) -> Iterator[Records]:
        """The tables after the next deal, with any empty columns filled first."""
        # An exhaustive search has met the filled tables already.
        for layer in [tables] if self.exhaustive else self._layers(tables, FILLING_MOVES):
            self._check_room()
            filled = layer.compress(np.diff(layer["starts"]).all(axis=1))
            kernels.deal_row(filled, self.rows[0], self.trail, self.steps, LYING)
            self.steps += len(filled)
            yield filled

    def _best_of(self, layers: Iterator[Records]) -> Records:
        """As many as the beam has room for, best first."""
        kept = np.empty(0, TABLE)
        for layer in layers:
            if len(kept) == self.width and not self.exhaustive:
                layer = layer.compress(layer["score"] < kept["score"][-1])
            # Joined as bytes, which is many times faster than field by field.
            kept = np.concatenate((kept.view(np.uint8), layer.view(np.uint8))).view(TABLE)
            if self.exhaustive and len(kept) > self.width:
                raise Stop(Verdict.UNKNOWN)
            order = kept["score"].argsort()
            if not self.exhaustive:
                order = order[_unlike(kept["family"][order])]
            kept = kept.take(order[: self.width])
        return kept

    def _note_best(self, tables: Records) -> None:
        if not self.rows:
            sizes = tables["starts"][:, COLUMNS]
            if not sizes.all():
                self.best_step = int(tables["step"][sizes.argmin()])
                raise Stop(Verdict.WINNABLE)
        score, step = int(tables["score"][0]) + ROW_COST * len(self.rows), int(tables["step"][0])
        if score < self.best_score and step != NO_STEP:
            self.best_score, self.best_step = score, step

    def _check_room(self) -> None:
        if self.budget.left() < REPLAY_SECONDS or self.steps + self.width > len(self.trail):
            raise Stop(Verdict.UNKNOWN)


def _unlike(families: NDArray[np.int64]) -> NDArray[np.bool]:
    picked = np.empty(len(families), np.bool)
    kernels.pick_unlike(families, np.zeros(8 * len(families), np.int32), ALIKE_AT_DEAL, picked)
    return picked
