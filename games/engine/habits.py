"""A helpful move from looking a few moves ahead. A game's `habits.py` says what is worth doing in it.

It follows the shortest way to more progress, through moves that lose none. Each hint obeyed either
gains progress or shortens that way, so hints cannot shuttle a card or circle a dead stock.
"""

from collections.abc import Iterator

from .cards import is_down
from .moves import legal_moves
from .notation import STOCK, Move
from .parts import part_of
from .piles import Role, role_of
from .position import Position

DEPTH = 4
WIDEST_LEVEL = 60  # positions; keeps a hint to some tens of milliseconds


class Habits:
    def helpful_move(self, position: Position) -> Move | None:
        return self.towards_progress(position) or (STOCK if self.stock_helps(position) else None)

    def progress(self, position: Position) -> int:
        return -position.variant.rules.work_left(position)

    def obvious_moves(self, position: Position) -> list[Move]:
        """Those that anybody would make before tapping the stock."""
        rules = position.variant.rules
        work = rules.work_left(position)
        return [move for move in distinct_moves(position) if rules.work_left(rules.apply(position, move)) < work]

    def plain_win(self, position: Position) -> list[Move]:
        """For a game whose solver makes idle moves: a win with none, if one is quickly found."""
        return []

    def stock_helps(self, position: Position) -> bool:
        """False only if turning the stock, however often, brings up nothing that leads nearer to a win."""
        return bool(position.piles.get("s")) and STOCK in legal_moves(position)

    def opens_a_play(self, start: Position, after: Position) -> bool:
        """Whether moves that gain no progress are worth making all the same."""
        return False

    def towards_progress(self, start: Position, depth: int = DEPTH) -> Move | None:
        now = self.progress(start)
        level: list[tuple[Move | None, Position]] = [(None, start)]
        seen = {start}
        for _ in range(depth):
            gains: list[tuple[int, int, Move]] = []
            following: list[tuple[Move | None, Position]] = []
            for first, position in level:
                for move, after in _table_moves(position):
                    gain = self.progress(after) - now
                    if gain < 0 or after in seen:
                        continue
                    seen.add(after)
                    if gain or self.opens_a_play(start, after):
                        gains.append((gain, sum(map(is_down, position[move.source])), first or move))
                    else:
                        following.append((first or move, after))
            if gains:
                return max(gains, key=lambda found: found[:2])[2]
            if len(following) > WIDEST_LEVEL:
                break
            level = following
        return None


def habits_of(game: str) -> Habits:
    habits: Habits = part_of(game, "habits").HABITS
    return habits


def is_idle(position: Position, move: Move) -> bool:
    """Whether it only takes a whole pile to an empty one of the same kind."""
    if move == STOCK or position[move.target]:
        return False
    return role_of(move.source) is role_of(move.target) and move.size == len(position[move.source])


def distinct_moves(position: Position) -> list[Move]:
    """Legal moves but the stock, and one of any that differ only in an empty target."""
    moves, tried = [], set()
    for move in legal_moves(position):
        if move == STOCK:
            continue
        if not position[move.target] and (role := role_of(move.target)) is not Role.HOME:
            if is_idle(position, move) or (kind := (move.source, move.size, role)) in tried:
                continue
            tried.add(kind)
        moves.append(move)
    return moves


def _table_moves(position: Position) -> Iterator[tuple[Move, Position]]:
    """Without those that plainly lose."""
    rules = position.variant.rules
    afters = ((move, rules.apply(position, move)) for move in distinct_moves(position))
    return ((move, after) for move, after in afters if not rules.plainly_lost(after))
