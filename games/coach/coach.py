"""What each game's `coach` must answer, and a whole game played by it."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from games.engine import GAMES, STOCK, Move, Position, Verdict, deal, is_won, legal_moves, make_move
from games.engine.hint import helpful_move
from games.engine.moves import after_moves, without_loops
from games.engine.parts import has_part, part_of
from games.engine.unseen import unseen_count
from games.solver import solve
from games.solver import warm_up as warm_up_solver

from .tables import Line, Style, Table, moves_of, new_line, seed_rolls, table_of
from .view import View

Player = Sequence[int]  # a fallible player's style: its weights, in the order that its game gives them
Kernel = Callable[[Table, int, Style, Line], int]  # plays a table at a setting, and returns the work left
MOST_OPTIONS, GUESSES = 12, 240
LONGEST_PLAIN_GAME = 300
QUICK = 15_000  # tries in a second, of players that do not search


class Played(NamedTuple):
    line: list[Move]
    left: int  # work, which is 0 for a win


class Coach:
    """This one serves a game that has no coach of its own. Its players follow the game's habits, slowly."""

    players: Sequence[Player] = ((12,), (6,), (0,))  # the most careful last. Here: random moves in a hundred
    guesses = 4  # at the unseen cards, for one choice
    judges = 3  # how many of the players, from the first, a review tries moves with
    pace = 200  # about how many tries those play in a second. A review shares out its work by this, not by the clock

    @property
    def is_quick(self) -> bool:
        return self.pace >= QUICK

    def play(self, position: Position, player: Player, seed: int) -> Played:
        """One fallible try, which reads no face-down card."""
        dice, line = random.Random(seed), list[Move]()
        while len(line) < LONGEST_PLAIN_GAME and (moves := legal_moves(position)):
            move = dice.choice(moves) if dice.randrange(100) < player[0] else helpful_move(View.of(position).position)
            if move is None:
                break
            line.append(move)
            position = make_move(position, move)
        return Played(line, position.variant.rules.work_left(position))

    def tries(self, position: Position, seeds: Iterable[int], players: Sequence[Player] = ()) -> list[int]:
        """The work left after each try. The seed chooses the player too."""
        players = players or self.players
        return [self.play(position, players[seed % len(players)], seed).left for seed in seeds]

    def plan(self, view: View, effort: float = 1, seconds: float = math.inf) -> list[Move]:
        """The best moves up to one that cannot be taken back, or none if it sees no way on.

        `effort` scales the work. Only `seconds`, which limits the solver, can make two answers differ.
        """
        position = view.position
        if unseen_count(position):
            return self.guess(view, effort)
        if (solution := solve(position, seconds)).verdict == Verdict.WINNABLE:
            return list(solution.line)
        for_a_score = position.variant.rules.winning_score is not None
        return self.play(position, self.players[-1], 0).line if for_a_score else []

    def guess(self, view: View, effort: float) -> list[Move]:
        """`plan`, while some cards are unseen: the careful player tries each option on many guesses at them."""
        options = self._options(view.position)
        if len(options) < 2:
            return options[0] if options else []
        guesses = view.guesses(math.ceil(self.guesses * effort), view.dice())

        def outcome(option: list[Move]) -> tuple[int, int]:
            ends = (after_moves(guess, option) for guess in guesses)
            left = [self.tries(end, [seed], self.players[-1:])[0] for seed, end in enumerate(ends)]
            return left.count(0), -sum(left)

        return max(options, key=outcome)

    def sensible_moves(self, position: Position) -> list[Move]:
        return legal_moves(position)

    def _options(self, start: Position) -> list[list[Move]]:
        """The shortest ways to see another card."""
        unseen, seen, options = unseen_count(start), {start}, list[list[Move]]()
        ways = [(list[Move](), start)]
        for line, position in ways:
            for move in self.sensible_moves(position):
                if (after := make_move(position, move)) in seen or len(options) == MOST_OPTIONS:
                    continue
                seen.add(after)
                if unseen_count(after) < unseen or is_won(after):
                    options.append([*line, move])
                else:
                    ways.append(([*line, move], after))
        return options


class CompiledCoach(Coach):
    guesses = GUESSES

    def __init__(self, kernel: Kernel, players: Sequence[Player], pace: int = QUICK) -> None:
        self.kernel, self.players, self.pace = kernel, players, pace

    def _run(self, table: Table, position: Position, player: Player, seed: int, line: Line) -> int:
        seed_rolls(seed)
        line[0] = 0
        return self.kernel(table, position.variant.setting or 0, np.array(player, np.int64), line)

    def play(self, position: Position, player: Player, seed: int) -> Played:
        left = self._run(table_of(position), position, player, seed, line := new_line())
        return Played(moves_of(position.variant, line), left)

    def tries(self, position: Position, seeds: Iterable[int], players: Sequence[Player] = ()) -> list[int]:
        table, line, players = table_of(position), new_line(), players or self.players
        return [self._run(table.copy(), position, players[seed % len(players)], seed, line) for seed in seeds]


@cache
def coach_of(game: str) -> Coach:
    """With its players compiled, or loaded from Numba's cache."""
    coach: Coach = part_of(game, "coach").COACH if has_part(game, "coach") else Coach()
    variant = GAMES[game][0]
    coach.tries(deal(variant, variant.pack), [0])
    return coach


@cache
def warm_up(game: str) -> None:
    """Compiles all that the coach needs, the solver too."""
    warm_up_solver(game)
    variant = GAMES[game][0]
    coach_of(game).plan(View.of(deal(variant, variant.pack)), effort=0.01, seconds=0)


def _look_through_stock(position: Position) -> list[Move]:
    """A view counts a stock that comes round as seen, so the coach does look first."""
    taps: list[Move] = []
    turned = position
    while position.variant.rules.stock_comes_round and (not taps or turned != position):
        taps.append(STOCK)
        turned = make_move(turned, STOCK)
    return taps


def play_deal(position: Position, effort: float = 1) -> Played:
    """The coach's one try from a deal."""
    coach, line, seen = coach_of(position.variant.game), _look_through_stock(position), set()
    while not is_won(position) and position not in seen:
        seen.add(position)
        plan, position = without_loops(position, coach.plan(View.of(position), effort))
        line += plan
    return Played(line, position.variant.rules.work_left(position))
