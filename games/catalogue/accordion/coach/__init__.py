"""Accordion's coach deals the whole stock, which closes no jump, and then keeps one rank at the right end."""

import math

from games.catalogue.accordion.solver.driver import sweep
from games.catalogue.accordion.solver.encoding import decode, encode
from games.catalogue.accordion.solver.kernels import RANK
from games.coach.coach import CompiledCoach
from games.coach.view import View
from games.engine import STOCK, Move
from games.solver.search import Budget

from . import players

WIDTH = 150


class AccordionCoach(CompiledCoach):
    def plan(self, view: View, effort: float = 1, seconds: float = math.inf) -> list[Move]:
        if view.position["s"]:
            return [STOCK]
        row, best, budget = encode(view.position), list[tuple[int, int]](), Budget(seconds)
        for rank in dict.fromkeys(card & RANK for card in reversed(row)):  # as a person would, from the right end
            best = max(best, sweep(row, rank, WIDTH, budget).jumps, key=len)
            if len(best) == len(row) - 1:
                break
        return decode(view.position, best)


COACH = AccordionCoach(players.play, players.PLAYERS)
