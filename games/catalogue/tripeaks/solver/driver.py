"""From the engine's positions to a beam search, and from its moves back to the engine's."""

from functools import partial

import numpy as np

from games.catalogue.tripeaks.rules import COVERS, PLACES
from games.engine import STOCK, VARIANTS, Move, Position, deal
from games.engine.cards import KING, PACK, Cards, rank
from games.solver.beam import Game, Numbers, best_moves
from games.solver.search import Budget, Found

from .kernels import MOST_MOVES, NEVER, PLACE_BITS, TURN, follow

WIDTHS = (400, 200_000)
COVER_BITS = np.array([sum(1 << PLACES.index(cover) for cover in COVERS.get(place, ())) for place in PLACES], np.int64)


def warm_up() -> None:
    search(deal(VARIANTS["tripeaks"], PACK), Budget(0))


def search(position: Position, budget: Budget) -> Found:
    ranks = [rank(position[place][0]) if position[place] else 0 for place in PLACES]
    held = sum(1 << place for place, number in enumerate(ranks) if number)
    top = rank(position["w"][-1]) if position["w"] else 0
    game = Game(
        start=(held + (top << PLACE_BITS), 0, held.bit_count(), 0, 0),
        follow=partial(follow, np.array(ranks, np.int64), COVER_BITS, _waits(position["s"])),
        most_moves=MOST_MOVES,
        widths=WIDTHS,
        moves_for_a_unit=1,
    )
    verdict, moves = best_moves(game, budget)
    line = []
    for move in moves:
        turns, place = divmod(move, TURN)
        line += [STOCK] * turns + [Move(PLACES[place], "w")]
    return Found(verdict, line)


def _waits(stock: Cards) -> Numbers:
    """For each number of cards turned and each rank, the further turns until the waste takes that rank."""
    waits = [[NEVER] * (KING + 1)]
    for card in stock:
        earlier = [NEVER if turns == NEVER else turns + 1 for turns in waits[-1]]
        earlier[rank(card) % KING + 1] = earlier[(rank(card) - 2) % KING + 1] = 1
        waits.append(earlier)
    return np.array(waits[::-1], np.int64)
