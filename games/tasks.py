"""Background jobs. Only workers import this; web processes send the tasks by name."""

from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.core.cache import cache

from . import clearing, preparing
from .daily import today
from .engine import GAMES
from .help.answering import answer_next
from .solver import warm_up
from .workers import keep_noting_alive, wake


@shared_task
def answer_searches() -> None:
    while answer_next():
        pass


@shared_task
def prepare_days() -> None:
    """Keep today, the week after it and the pool prepared, so that a missed midnight changes nothing for players."""
    preparing.prepare_day(today())
    for game in GAMES:
        warm_up(game)  # so that the first hint does not wait for it
    if cache.add("stocking-up", True, preparing.LONGEST_STOCKING):  # or every free worker would join in
        try:
            preparing.stock_up()
        finally:
            cache.delete("stocking-up")


@shared_task
def clear_out() -> None:
    clearing.clear_out()


@worker_ready.connect
def announce_worker(**kwargs: Any) -> None:
    keep_noting_alive()
    wake("prepare_days")
