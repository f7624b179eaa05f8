"""The background jobs that `serve` starts when there is no Redis."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager

from django.conf import settings

from games.workers import note_alive

from .children import KeptRunning

HOME = settings.PACKAGE.parent  # where `python -m solitaire_site` finds the package
# glibc reads these as a process starts. By default each thread of the jobs would keep the memory of its largest search.
_THRIFTY_MALLOC = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "4194304", "MALLOC_TRIM_THRESHOLD_": "16777216"}


def background_jobs(stopping: Callable[[], bool]) -> AbstractContextManager[None]:
    """They have a process of their own, which keeps searches and Numba out of the web processes."""
    note_alive(seconds=30)  # a hint asked for while it starts should wait for it
    os.environ.update(_THRIFTY_MALLOC | os.environ)
    return KeptRunning("jobs", [sys.executable, "-m", "solitaire_site", "jobs"], HOME, stopping)
