"""Where Rewind leads. Finding that reads the whole log, so it is done before the game is locked."""

from typing import NamedTuple

from games.engine import Advice, Position, Verdict
from games.models import Game
from games.play.history import moves_that_stand
from games.play.locked_game import LockedGame

from .knowledge import Knowledge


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
            return locked.tell_busy(rewinding=True)
        if self.moves:
            locked.go_back(self.moves, self.position, self.top)
        locked.tell(self.advice, rewound=self.moves)


def trail_of(game: Game) -> Trail:
    standing = moves_that_stand(game)
    return Trail([game.dealt, *(each.position for each in standing)], [0, *(each.entry.number for each in standing)])


def way_back(game: Game, trail: Trail) -> WayBack:
    """The verdict is lost only if the deal itself is proved so."""
    knowledge, (positions, tops) = Knowledge(game.variant, game.deck), trail
    here, last = knowledge.advice(positions[-1]), len(positions) - 1
    depth = last if here and here.verdict == Verdict.WINNABLE else knowledge.latest_winnable(positions)
    advice = knowledge.advice(positions[depth or 0]) or Advice(Verdict.UNKNOWN)
    if depth is None:
        depth = last
        advice = advice if advice.verdict == Verdict.LOST else Advice(Verdict.UNKNOWN)
    return WayBack(last - depth, positions[depth], tops[depth], advice)
