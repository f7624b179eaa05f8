"""Some rows of a board as one player sees them: with their own row, or the reason why they have none."""

from .boards import Board, Row, Span
from .models import Result
from .percentages import percent


class Excerpt:
    def __init__(self, board: Board, start: int, count: int, best: Result | None) -> None:
        """`best` is the player's best result in the board's days, whether or not it may stand on the board."""
        self.board, self.rows = board, board.rows(start, count)
        self.left_out = best if best and not best.fair else None
        if self.left_out:
            best = board.best_of(self.left_out.player_id) if board.span != Span.DAY else None
        self.mine = next((row for row in self.rows if row.result == best), None)
        self.mine_apart = False  # other rows lie between the player's and the rest
        if best and not self.mine:
            self.mine = Row(board.rank_of(best), best)
            before = self.mine.rank - 1 - start  # how many of these rows are better
            self.mine_apart = not -best.listed <= before <= len(self.rows)
            self.rows.insert(max(0, before), self.mine)

    def percent_behind(self) -> int:
        """Of the others on the board."""
        assert self.mine
        others = self.board.size - self.mine.result.listed
        return percent(others - (self.mine.rank - 1), others)
