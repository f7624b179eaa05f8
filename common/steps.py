"""Long work, done as a series of short transactions."""

import math
import time
from collections.abc import Callable

from django.db import connection, transaction


def in_steps(step: Callable[[], bool], seconds: float = math.inf) -> bool:
    """Run `step`, each time in a transaction of its own, until it says that it has finished. False if time ran out."""
    deadline = time.perf_counter() + seconds
    while True:
        began = time.perf_counter()
        with transaction.atomic():
            finished = step()
        if finished or time.perf_counter() >= deadline:
            return finished
        give_way(began)


def give_way(began: float) -> None:
    """After a transaction. SQLite's writers do not queue: each sleeps about as long as it has waited so far."""
    if connection.vendor == "sqlite":
        time.sleep(time.perf_counter() - began)
