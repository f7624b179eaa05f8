"""Loading each game's solver and coach, so that one that is slow to compile or broken holds up no other."""

import logging
import threading
from collections.abc import Callable
from enum import Enum, auto

from games.coach import coach_of, warm_up
from games.deals import failures

log = logging.getLogger(__name__)
_loaded: set[str] = set()
_compiler = threading.Lock()  # Numba compiles one thing at a time, so a second thread would only wait


class State(Enum):
    READY = auto()
    WAITING = auto()  # another thread is compiling
    BROKEN = auto()


def load(game: str, wait: bool = True) -> State:
    """All that a hint needs."""
    return _load(failures.solver_of(game), lambda: warm_up(game), wait)


def load_players(game: str) -> State:
    """Only what grading needs, so that a first start has its deals sooner."""
    return _load(failures.players_of(game), lambda: coach_of(game), wait=True)


def _load(subject: str, compile_it: Callable[[], object], wait: bool) -> State:
    if subject in _loaded:
        return State.READY
    if failures.is_resting(subject):
        return State.BROKEN
    if not _compiler.acquire(blocking=wait):
        return State.WAITING
    try:
        compile_it()
    except Exception:
        log.exception("The %s cannot be loaded. The next try is in %s seconds.", subject, failures.REST)
        failures.rest(subject)
        return State.BROKEN
    finally:
        _compiler.release()
    _loaded.add(subject)
    return State.READY
