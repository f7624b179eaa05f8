"""Background jobs. Only workers import this; web processes send the tasks by name."""

import time
from typing import Any

from celery import shared_task
from celery.signals import worker_ready

from common.calendar import today

from .deals import supply
from .engine import GAMES
from .hints import queue, solvers
from .hints.answers import HintSearcher, RewindSearcher, answer_first
from .models import Search
from .review.making import Reviewer
from .review.puzzles import supply as puzzles
from .workers import keep_noting_alive, note_compiled, wake

LONGEST_TURN = 10  # seconds of making puzzles


@shared_task
def answer_hints() -> bool:
    """Each hint sends this, and it answers the oldest. False if none is waiting."""
    return answer_first({Search.Kind.HINT: HintSearcher})


@shared_task
def answer_searches() -> bool:
    """The same for rewinds and reviews, which take far longer."""
    return answer_first({Search.Kind.REWIND: RewindSearcher, Search.Kind.REVIEW: Reviewer})


@shared_task
def prepare_days() -> None:
    """Keep today, the week after it and the pool prepared, so that a missed midnight changes nothing for players."""
    supply.prepare_day(today())
    for game in GAMES:
        solvers.load(game)  # so that the first hint does not wait for it
        note_compiled(game)
    supply.stock_up()


@shared_task
def make_puzzles() -> None:
    """Nobody is waiting for a puzzle, so this stops after one while a player waits for a search."""
    until = time.monotonic() + LONGEST_TURN
    for _ in puzzles.make_some():
        if time.monotonic() > until or queue.unclaimed().exists():
            break


@worker_ready.connect
def announce_worker(sender: Any, **kwargs: Any) -> None:
    if "celery" in sender.app.amqp.queues.consume_from:  # one that takes only hints must not hide the loss of the rest
        keep_noting_alive()
        wake("prepare_days")
