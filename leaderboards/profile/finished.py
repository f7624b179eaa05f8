"""What several parts of one page say about a finished game, read once."""

from datetime import date
from functools import cached_property

from games.models import Game
from leaderboards.boards.board import Board
from leaderboards.models import Result

from .streaks import Way, counted_days


class Finished:
    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def result(self) -> Result | None:
        return getattr(self._game, "result", None)

    @cached_property
    def days(self) -> dict[date, Way]:
        return counted_days(self._game.player_id)

    @cached_property
    def place(self) -> tuple[Board, int]:
        """Its day's board, and the rank that it has or would take there."""
        assert self.result and self.result.day
        board = Board(self.result.variant, self.result.day)
        return board, board.rank_of(self.result)


def finished(game: Game) -> Finished:
    found: Finished = vars(game).setdefault("_finished", Finished(game))
    return found
