"""From the engine's positions to a beam search, and from its moves back to the engine's."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from games.catalogue.pyramid.rules import COVERS, PLACES
from games.engine import STOCK, VARIANTS, Move, Position, deal
from games.engine.cards import KING, PACK, rank
from games.solver.beam import Game, best_moves
from games.solver.search import Budget, Found

from .kernels import ALONE, MOST_MOVES, PARTNER, SPARE, follow

WIDTHS = (1000, 200_000)
MOVES_FOR_A_CARD = 3
COVER_BITS = np.array([sum(1 << PLACES.index(cover) for cover in COVERS.get(place, ())) for place in PLACES], np.int64)


def warm_up() -> None:
    search(deal(VARIANTS["pyramid"], PACK), Budget(0))


def search(position: Position, budget: Budget) -> Found:
    ranks = [rank(position[place][0]) if position[place] else 0 for place in PLACES]
    held = sum(1 << place for place, number in enumerate(ranks) if number)
    waste, stock = list(map(rank, position["w"])), list(map(rank, position["s"]))
    spares = waste + stock[::-1]
    game = Game(
        start=(held, 0, held.bit_count(), 0, 0, (1 << len(spares)) - 1, len(waste)),
        follow=partial(follow, np.array(ranks, np.int64), COVER_BITS, np.array(spares, np.int64)),
        most_moves=MOST_MOVES,
        widths=WIDTHS,
        moves_for_a_unit=MOVES_FOR_A_CARD,
    )
    verdict, moves = best_moves(game, budget)
    line: list[Move] = []
    for move in moves:
        partner, place = divmod(move, PARTNER)
        if partner == SPARE:
            line += _paired_with_a_spare(PLACES[place], KING - ranks[place], stock, waste)
        else:
            line.append(Move(PLACES[place], "h" if partner == ALONE else PLACES[partner]))
    return Found(verdict, line)


def _paired_with_a_spare(place: str, wanted: int, stock: list[int], waste: list[int]) -> Iterator[Move]:
    """Fetches the nearest spare of a rank as the kernel does, changing the stock and the waste on the way."""
    if waste[-1:] == [wanted]:
        waste.pop()
        yield Move(place, "w")
        return
    while stock[-1:] != [wanted]:
        if not stock:
            stock[:], waste[:] = waste[::-1], []
            yield STOCK
        elif stock[-1] == KING:
            stock.pop()
            yield Move("s", "h")
        else:
            waste.append(stock.pop())
            yield STOCK
    stock.pop()
    yield Move(place, "s")
