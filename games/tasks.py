"""Background jobs. Only workers import this; web processes send the tasks by name."""

import time
from typing import Any

from celery import shared_task
from celery.signals import after_task_publish, beat_init, worker_init, worker_ready

from common.calendar import today

from . import lanes
from .deals import supply
from .engine import GAMES
from .hints import queue, solvers
from .hints.answers import answer_hint, answer_next
from .review.puzzles import supply as puzzles
from .workers import keep_noting_alive, note_compiled, note_sign, wake

LONGEST_TURN = 10  # seconds, after which other tasks get their turn between two searches


@shared_task
def answer_searches() -> None:
    """Every search sends this. Outside the slow lane it answers one hint, so the process is soon free again."""
    with lanes.slow_lane() as in_slow_lane:
        if not in_slow_lane:
            answer_hint()
            return
        until = time.monotonic() + LONGEST_TURN
        while answer_next() and time.monotonic() < until:
            pass
    if queue.unclaimed().exists():  # their own messages may have found the lane taken
        wake("answer_searches")


@shared_task
def prepare_days() -> None:
    """Keep today, the week after it and the pool prepared, so that a missed midnight changes nothing for players."""
    supply.prepare_day(today(), supply.let_a_hint_by)
    for game in GAMES:
        solvers.load(game)  # so that the first hint does not wait for it
        note_compiled(game)
        answer_hint()
    with lanes.stocking_lane() as allowed:
        if allowed:
            supply.stock_up()


@shared_task
def make_puzzles() -> None:
    """Rewinds and reviews need the same lane, so this stops as soon as one is waiting."""
    if not puzzles.is_short():
        return
    with lanes.slow_lane() as allowed:
        until = time.monotonic() + LONGEST_TURN
        for _ in puzzles.make_some() if allowed else ():
            if time.monotonic() > until or queue.unclaimed().exists():
                break
    if queue.unclaimed().exists():
        wake("answer_searches")


@beat_init.connect
def watch_beat(**kwargs: Any) -> None:
    after_task_publish.connect(note_beat)


def note_beat(**kwargs: Any) -> None:
    note_sign("beat")


@worker_init.connect
def keep_a_lane_for_hints(sender: Any, **kwargs: Any) -> None:
    lanes.share_out(sender.concurrency)


@worker_ready.connect
def announce_worker(**kwargs: Any) -> None:
    keep_noting_alive()
    wake("prepare_days")
