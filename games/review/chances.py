"""How a game stood, with the cards as they lay: how often ordinary players win from each position, as in a grade."""

import math
from collections.abc import Sequence
from itertools import pairwise

from games.coach.coach import coach_of
from games.coach.grading import TRIES
from games.engine import STOCK, Move, Position, is_won
from games.engine.moves import after_moves

from .trials import ways_round

Chances = list[tuple[int, int]]  # after so many moves, the chance in a hundred
SECONDS, MOST_POINTS = 0.8, 120
LEAST_STEP, SURE = 10, 3  # of a steep step: in points, and in standard errors


class Standing:
    """Works a chance out when it is first asked for."""

    def __init__(self, positions: Sequence[Position], moves: Sequence[Move]) -> None:
        self._positions = positions
        self._coach = coach_of(positions[0].variant.game)
        self._tries = 3 * TRIES if self._coach.is_quick else TRIES // 2
        self._outcomes: dict[Position, list[int]] = {}
        self._chances: dict[int, int] = {}
        idle = STOCK if positions[0].variant.rules.stock_comes_round else None
        self._stops = [0, *(made for made, move in enumerate(moves, 1) if move != idle)]

    def _left(self, position: Position) -> list[int]:
        """After each try. At the deal, these are the grade's own."""
        if position not in self._outcomes:
            seeds = range(TRIES if position == self._positions[0] else self._tries)
            self._outcomes[position] = [0] if is_won(position) else self._coach.tries(position, seeds)
        return self._outcomes[position]

    def of(self, position: Position) -> int:
        outcomes = (self._left(after_moves(position, taps)) for taps in ways_round(position))
        return max(round(100 * left.count(0) / len(left)) for left in outcomes)

    def at(self, made: int) -> int:
        if made not in self._chances:
            self._chances[made] = self.of(self._positions[made])
        return self._chances[made]

    def survey(self) -> None:
        """Spreads half of its points evenly, and spends the rest on finding the moves at which the chance changed."""
        stops = self._stops
        most = min(MOST_POINTS, max(2, round(self._coach.pace * SECONDS / self._tries)))
        known = sorted({*range(0, len(stops), math.ceil(2 * len(stops) / most)), len(stops) - 1})
        while gaps := [(one, two) for one, two in pairwise(known) if two - one > 1 and len(known) < most]:
            change, one, two = max((abs(self.at(stops[one]) - self.at(stops[two])), one, two) for one, two in gaps)
            if not change:
                break
            known.insert(known.index(two), (one + two) // 2)
        for made in (*(stops[at] for at in known), len(self._positions) - 1):
            self.at(made)

    def _is_steep(self, before: int, after: int) -> bool:
        error = math.sqrt((before * (100 - before) + after * (100 - after)) / min(self._tries, TRIES))
        return abs(after - before) >= max(LEAST_STEP, SURE * error)

    def steep_steps(self) -> list[tuple[int, int]]:
        """Single moves that surely changed the chance: the change and the moves made before, greatest fall first."""
        known = self._chances
        near = [two for one, two in pairwise(self._stops) if one in known and two in known]
        steps = ((self.at(made - 1), self.at(made), made - 1) for made in near)
        return sorted((after - before, made) for before, after, made in steps if self._is_steep(before, after))

    def chances(self) -> Chances:
        return sorted(self._chances.items())

    def latest_win(self) -> dict[int, Sequence[Move]]:
        """A winning line from the last point at which a player won, if there is one."""
        made = max((made for made, chance in self._chances.items() if chance), default=0)
        position, players = self._positions[made], self._coach.players
        for taps in ways_round(position):
            if 0 in (left := self._left(start := after_moves(position, taps))):
                seed = left.index(0)
                return {made: [*taps, *self._coach.play(start, players[seed % len(players)], seed).line]}
        return {}
