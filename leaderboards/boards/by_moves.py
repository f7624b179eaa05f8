"""Boards ordered by fewest moves. Tallies are by time, so a rank here reads the index up to it."""

from uuid import UUID

from common import rows as sql
from leaderboards.models import Result

from .board import Board, ShownRow, Span

_ORDER = "piles, moves, ms, result_id"
_LINES = f"""
    SELECT result.key, account.username, result.day, place.piles, place.ms, place.moves
    FROM (SELECT * FROM leaderboards_place WHERE board = %s ORDER BY {_ORDER} LIMIT %s OFFSET %s) place
    JOIN leaderboards_result result ON result.id = place.result_id
    JOIN accounts_user account ON account.id = place.player_id
    ORDER BY place.piles, place.moves, place.ms, place.result_id
"""
_AHEAD = f"SELECT COUNT(*) FROM leaderboards_place WHERE board = %s AND ({_ORDER}) < (%s, %s, %s, %s)"


class BoardByMoves(Board):
    ranking = ("piles", "moves", "ms", "id")

    @property
    def key(self) -> str:
        """Over several days, a player's fewest moves may be in another game than their fastest."""
        return super().key if self.span == Span.DAY else f"{super().key} moves"

    @property
    def url(self) -> str:
        return f"{super().url}?by=moves"

    def lines(self, start: int, count: int) -> list[ShownRow]:
        found = sql.values(_LINES, self.key, count, start)
        return [ShownRow(rank, UUID(str(key)), *rest) for rank, (key, *rest) in enumerate(found, start + 1)]

    def rank_of(self, result: Result) -> int:
        return int(sql.values(_AHEAD, self.key, result.piles, result.moves, result.ms, result.pk)[0][0]) + 1
