"""TriPeaks' coach tries each chain on guesses at the face-down cards."""

from games.coach.coach import CompiledCoach
from games.engine import STOCK, Move, Position, legal_moves

from . import players


class TriPeaksCoach(CompiledCoach):
    def sensible_moves(self, position: Position) -> list[Move]:
        moves = legal_moves(position)
        return [move for move in moves if move != STOCK] or moves


COACH = TriPeaksCoach(players.play, players.PLAYERS)
