"""Aces Up's coach tries each way of filling the gaps on guesses at the stock."""

from games.coach.coach import CompiledCoach
from games.engine import STOCK, Move, Position, legal_moves

from . import players


class AcesUpCoach(CompiledCoach):
    def sensible_moves(self, position: Position) -> list[Move]:
        moves = legal_moves(position)
        fills = [move for move in moves if move != STOCK and len(position[move.source]) > 1]
        return [move for move in moves if move.target == "h"][:1] or fills or [STOCK]


COACH = AcesUpCoach(players.play, players.PLAYERS)
