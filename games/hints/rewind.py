"""Where Rewind leads. Finding that reads the whole log, so it is done before the game is locked."""

from itertools import accumulate
from typing import NamedTuple

from games.engine import Advice, Position, Verdict
from games.engine.replay import Point
from games.models import Game
from games.play.history import actions_that_stand
from games.play.locked_game import LockedGame

from .hint_store import HintStore
from .verdicts import tell, tell_busy


class Trail(NamedTuple):
    """The positions that Undo can reach, from the deal on, and the game's `top` at each."""

    positions: list[Position]
    tops: list[int]


class WayBack(NamedTuple):
    """To a position known to be winnable or, if none is, to where the game stands."""

    moves: int
    position: Position
    top: int
    advice: Advice

    def take(self, locked: LockedGame) -> None:
        if self.advice.verdict == Verdict.UNKNOWN:
            return tell_busy(locked, rewinding=True)
        if self.moves:
            locked.go_back(self.moves, self.position, self.top)
        tell(locked, self.advice, rewound=self.moves)


def trail_of(game: Game, most: int | None = None) -> Trail:
    """With `most`, only so many positions after the deal."""
    standing = list(actions_that_stand(game).items())[:most]
    points = accumulate((action for _, action in standing), Point.after, initial=Point(game.dealt))
    return Trail([point.position for point in points], [0, *(number for number, _ in standing)])


def way_back(game: Game, trail: Trail) -> WayBack:
    """The verdict is lost only if the deal itself is proved so."""
    hints, (positions, tops) = HintStore(game.variant, game.deck), trail
    here = hints.advice(game.position)
    if here and here.verdict == Verdict.WINNABLE:
        return WayBack(0, game.position, game.top, here)
    depth = hints.latest_winnable(positions)
    advice = hints.advice(positions[depth or 0]) or Advice(Verdict.UNKNOWN)
    if depth is None:
        return WayBack(
            0, game.position, game.top, advice if advice.verdict == Verdict.LOST else Advice(Verdict.UNKNOWN)
        )
    return WayBack(game.depth - depth, positions[depth], tops[depth], advice)
