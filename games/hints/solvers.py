"""Loading each game's solver into this process, where one that is slow to compile or broken holds up no other."""

import logging
import threading
from enum import Enum, auto

from games.deals import failures
from games.solver import warm_up

log = logging.getLogger(__name__)
_loaded: set[str] = set()
_compiler = threading.Lock()  # Numba compiles one thing at a time, so a second thread would only wait


class State(Enum):
    READY = auto()
    WAITING = auto()  # another thread is compiling
    BROKEN = auto()


def load(game: str, wait: bool = True) -> State:
    if game in _loaded:
        return State.READY
    if failures.is_resting(failures.solver_of(game)):
        return State.BROKEN
    if not _compiler.acquire(blocking=wait):
        return State.WAITING
    try:
        warm_up(game)
    except Exception:
        log.exception("The solver of %s cannot be loaded. The next try is in %s seconds.", game, failures.REST)
        failures.rest(failures.solver_of(game))
        return State.BROKEN
    finally:
        _compiler.release()
    _loaded.add(game)
    return State.READY
