"""Klondike's coach lets guesses at the face-down cards vote on which card to turn up next, and how."""

import math

import numpy as np

from games.catalogue.klondike.solver.encoding import decode, encode, number_of
from games.catalogue.klondike.solver.kernels import FIELDS, LINK, STEP
from games.coach.coach import CompiledCoach
from games.coach.tables import seed_rolls
from games.coach.view import View
from games.engine import Move, Position
from games.engine.cards import is_down
from games.engine.piles import Role

from . import players, votes

MOST_WAYS = 200
SEARCHES, VISITS = 4000, 400  # for one choice, and in one search


def _slots(position: Position) -> list[tuple[int, int, bool]]:
    slots = []
    for column in position.having(Role.COLUMN):
        cards = position[column]
        for at in reversed(range(sum(map(is_down, cards)))):
            slots.append((number_of(cards[at]), -1 if is_down(cards[at + 1]) else number_of(cards[at + 1]), at == 0))
    return slots


class KlondikeCoach(CompiledCoach):
    def guess(self, view: View, effort: float) -> list[Move]:
        layout, start = encode(view.position)
        slots = np.array(_slots(view.position), np.int64)
        hidden = sum(1 << card for card in slots[:, votes.CARD].tolist())
        rows, ways = np.empty((votes.MOST_ROWS, FIELDS), np.int64), np.empty(MOST_WAYS, np.int64)
        rows[0] = start
        ways = ways[: votes.list_ways(layout, rows, hidden, ways)]
        if not len(ways):
            return []
        seed_rolls(view.dice().getrandbits(32))
        wins, rounds = np.zeros(len(ways), np.int64), (len(ways) - 1).bit_length()
        while len(ways) > 1:  # the better half goes on. Ways are in order of length, so a tie goes to the shorter
            ends = rows[ways]
            ends[:, LINK] = 0
            votes.vote(layout, slots, hidden, ends, math.ceil(SEARCHES * effort / rounds / len(ways)), VISITS, wins)
            better = np.sort(np.argsort(-wins, kind="stable")[: (len(ways) + 1) // 2])
            ways, wins = ways[better], wins[better]
        steps, at = [], int(ways[0])
        while at:
            steps.append(int(rows[at, STEP]))
            at = int(rows[at, LINK])
        return decode(view.position, steps[::-1])


COACH = KlondikeCoach(players.play, players.PLAYERS)
