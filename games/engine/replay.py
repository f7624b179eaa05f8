"""Making a game's logged actions again, quickly enough for the longest game in a request.

They were legal when they were logged, so nothing is checked. `Play` is what checks a log.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .cards import Card
from .notation import FINISH, Move, read_logged
from .piles import Role, role_of
from .play import Play
from .position import Position

KEPT_EVERY = 32  # actions, between the positions that a `Replay` keeps


class Point(NamedTuple):
    """The table after an action."""

    position: Position
    moves: tuple[Move, ...] = ()  # that the action made
    kept_down: frozenset[Card] = frozenset()

    def after(self, action: str) -> "Point":
        position, move = self.position, read_logged(action)
        if not isinstance(move, Move):
            return _after_several(position, self.kept_down, action)
        kept = self.kept_down | {position[move.source][-1]} if role_of(move.source) is Role.HOME else self.kept_down
        return Point(position.variant.rules.apply(position, move), (move,), kept)


@lru_cache(256)
def _after_several(position: Position, kept_down: frozenset[Card], action: str) -> Point:
    play = Play(position, kept_down=dict.fromkeys(kept_down, 0))
    moves = play.act(read_logged(action))
    return Point(play.position, tuple(moves), frozenset(play.kept_down))


def moves_along(dealt: Position, actions: Iterable[str]) -> Iterator[tuple[Move, Position]]:
    """Each move of the actions that stand, and where it leads. Cards that went home count one by one, Finish as one."""
    point = Point(dealt)
    for action in actions:
        position, point = point.position, point.after(action)
        moves = point.moves[:1] if action == FINISH else point.moves
        for move in moves[:-1]:
            yield move, (position := position.variant.rules.apply(position, move))
        yield moves[-1], point.position


class Replay:
    """A stack of actions. A position is worked out only when it is asked for, so what is undone costs nothing."""

    def __init__(self, dealt: Position) -> None:
        self._actions: list[str] = []
        self._known = [(0, Point(dealt))]  # by depth

    def make(self, action: str) -> int:
        """Returns how many moves that is."""
        if isinstance(read_logged(action), Move):
            self._actions.append(action)
            return 1
        point = self.point().after(action)
        self._actions.append(action)
        self._known.append((len(self._actions), point))
        return len(point.moves)

    def undo(self) -> None:
        self._actions.pop()
        if self._known[-1][0] > len(self._actions):
            self._known.pop()

    def restart(self) -> None:
        del self._actions[:], self._known[1:]

    def point(self) -> Point:
        known, point = self._known[-1]
        for depth, action in enumerate(self._actions[known:], known + 1):
            point = point.after(action)
            if depth % KEPT_EVERY == 0 or depth == len(self._actions):
                self._known.append((depth, point))
        return point
