"""Loading each game's solver and coach, so that one that is slow to compile or broken holds up no other."""

import logging
import threading
from enum import Enum, auto

from games.deals import failures
from games.engine import GAMES
from games.solver import compiling
from games.solver.kernel import NotCompiled, stored_only
from games.workers import note_compiling

log = logging.getLogger(__name__)
_loaded: set[str] = set()
_compiler = threading.Lock()  # Numba compiles one thing at a time, so a second thread would only wait


class State(Enum):
    READY = auto()
    WAITING = auto()  # another thread is compiling
    BROKEN = auto()


def load(game: str, wait: bool = True) -> State:
    """All that a hint needs."""
    return _load(failures.solver_of(game), "games.coach:warm_up", game, wait)


def load_players(game: str) -> State:
    """Only what grading needs, so that a first start has its deals sooner."""
    return _load(failures.players_of(game), "games.coach:coach_of", game, wait=True)


def load_shared() -> None:
    """What all coaches share, which importing any of them would otherwise compile in this process."""
    _fetch_or_compile("games.coach")


def _fetch_or_compile(name: str, *arguments: str) -> None:
    try:
        with stored_only():
            compiling.load(name, *arguments)
    except NotCompiled:
        note_compiling(game for game in GAMES if failures.solver_of(game) not in _loaded)
        compiling.compile_apart(name, *arguments)
        compiling.load(name, *arguments)


def _load(subject: str, function: str, game: str, wait: bool) -> State:
    if subject in _loaded:
        return State.READY
    if failures.is_resting(subject):
        return State.BROKEN
    if not _compiler.acquire(blocking=wait):
        return State.WAITING
    try:
        _fetch_or_compile(function, game)
    except Exception:
        log.exception("The %s cannot be loaded. The next try is in %s seconds.", subject, failures.REST)
        failures.rest(subject)
        return State.BROKEN
    finally:
        _compiler.release()
    _loaded.add(subject)
    return State.READY
