"""Games as a careless player plays them: sensibly on the whole, but with some moves at random."""

import random

from games.coach import coach_of
from games.engine import Move, Position, is_won, legal_moves, make_move
from games.engine.piles import Role, role_of

LONGEST = 500


def careless_line(dealt: Position, seed: int, slips: float = 0.3) -> list[Move]:
    """The least careful fallible player, with a share of its moves made at random. It plays on until it sees no way."""
    coach, dice, position = coach_of(dealt.variant.game), random.Random(seed), dealt
    line, plan, seen = [], [], {dealt}
    while len(line) < LONGEST and not is_won(position):
        plan = plan or coach.play(position, coach.players[0], dice.getrandbits(30)).line
        if not plan or _goes_nowhere(position, plan, seen):
            break
        move, *plan = plan
        if dice.random() < slips:
            moves = (each for each in legal_moves(position) if role_of(each.source) is not Role.HOME)
            if moves := [each for each in moves if make_move(position, each) not in seen]:
                move, plan = dice.choice(moves), []
        line.append(move)
        seen.add(position := make_move(position, move))
    return line


def _goes_nowhere(position: Position, plan: list[Move], seen: set[Position]) -> bool:
    return all((position := make_move(position, move)) in seen for move in plan)
