"""Games as a careless player plays them: sensibly on the whole, but with moves at random and taps too soon."""

import random

from games.coach import coach_of
from games.coach.view import View
from games.engine import STOCK, Move, Position, is_won, legal_moves, make_move
from games.engine.piles import Role, role_of

LONGEST = 400


def careless_line(dealt: Position, seed: int, slips: float = 0.3) -> list[Move]:
    """The least careful fallible player, with a share of its moves made at random. It stops when that sees no move."""
    coach, dice, position = coach_of(dealt.variant.game), random.Random(seed), dealt
    line, seen, comes_round = [], {dealt}, dealt.variant.rules.stock_comes_round
    while len(line) < LONGEST and not is_won(position):
        plan = coach.play(View.of(position).position, coach.players[0], dice.getrandbits(30)).line
        if not plan or (comes_round and set(plan) == {STOCK}):
            break
        move = plan[0]
        if dice.random() < slips or (make_move(position, move) in seen and move != STOCK):
            moves = [each for each in legal_moves(position) if each == STOCK or role_of(each.source) is not Role.HOME]
            if not (moves := [each for each in moves if make_move(position, each) not in seen or each == STOCK]):
                break
            move = dice.choice(moves)
        line.append(move)
        seen.add(position := make_move(position, move))
    return line
