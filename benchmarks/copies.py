"""How many honest wins, and how many disguised copies of the hints, would be held on daily deals.

python -m benchmarks.copies [VARIANT ...] [--days N] [--wins N]
"""

import argparse
import math
import random
from collections.abc import Sequence
from functools import partial

from django.db import connection

from benchmarks.dailies import JUDGES
from benchmarks.hinted_lines import hinted_line
from games.coach import coach_of
from games.deals.finding import find_graded_deal
from games.deals.supply import find_distinct_deal
from games.engine import STOCK, VARIANTS, Move, Position, deal, is_won, legal_moves, make_move
from games.fairness.likeness import LEAST_CHOICES, cards_of, choices_in, share_in_order

COPIES = 3  # of a deal
TAP = "tap"


def name_of(position: Position, move: Move) -> str:
    return TAP if move == STOCK else cards_of(position, move)


def named(position: Position, line: Sequence[Move]) -> list[tuple[str, Move]]:
    names = []
    for move in line:
        names.append((name_of(position, move), move))
        position = make_move(position, move)
    return names


def played(position: Position, names: Sequence[tuple[str, Move]]) -> list[Move] | None:
    """Those moves of cards, in whichever piles they now lie, if that wins."""
    line = []
    for name, was in names:
        moves = [each for each in legal_moves(position) if name == name_of(position, each)]
        if not moves:
            return None
        line.append(was if was in moves else moves[0])
        position = make_move(position, line[-1])
    return line if is_won(position) else None


def disguised(dealt: Position, line: Sequence[Move], dice: random.Random) -> Sequence[Move]:
    """The line with a tenth of its moves of cards made earlier or later, or as many as still win."""
    names, wanted, changed = named(dealt, line), round(len(choices_in(dealt, line)) / 10), 0
    for _ in range(150):
        if changed == wanted:
            break
        other, at = list(names), dice.choice([at for at, (name, _) in enumerate(names) if name != TAP])
        other.insert(max(0, at + dice.choice([-4, -3, -2, -1, 1, 2, 3, 4])), other.pop(at))
        if (new := played(dealt, other)) and choices_in(dealt, new) != choices_in(dealt, line):
            names, line, changed = other, new, changed + 1
    return line


def _share(dealt: Position, hints: list[str], line: Sequence[Move]) -> float:
    """Of a win's moves that are in the hints."""
    choices = choices_in(dealt, line)
    return share_in_order(choices, hints) if len(choices) >= LEAST_CHOICES else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--days", type=int, default=14)
    parser.add_argument("--wins", type=int, default=1000, help="honest ones, of each variant")
    options, dice = parser.parse_args(), random.Random(1)
    connection.creation.create_test_db(verbosity=0)
    for variant in map(VARIANTS.get, options.variants):
        coach, honest, copies = coach_of(variant.game), [], []
        find = find_distinct_deal if variant.rules.wins_may_be_alike else find_graded_deal
        for day in range(options.days):
            grade = variant.rules.grading(variant).on(day % 7)
            while not (won := find(variant, grade, lambda: False, math.inf)):
                pass
            dealt = deal(variant, won.deck.split())
            line = hinted_line(dealt, won.deck, won.line, daily=True)
            share = partial(_share, dealt, choices_in(dealt, line))
            players, seeds = [*coach.players, JUDGES[variant.game]], range(7000, 7600)
            wins = [seed for seed, left in zip(seeds, coach.tries(dealt, seeds, players), strict=True) if not left]
            honest += [
                share(coach.play(dealt, players[seed % 4], seed).line)
                for seed in wins[: -(-options.wins // options.days)]
            ]
            copies += [share(disguised(dealt, line, dice)) for _ in range(COPIES)]
        honest.sort()
        least = variant.rules.copied_share or math.inf
        print(
            f"{variant.name:11} held {sum(share >= least for share in honest)} of {len(honest)} honest wins"
            f" (median share {honest[len(honest) // 2]:.3f}, highest {honest[-2]:.3f} and {honest[-1]:.3f}),"
            f" and {sum(share >= least for share in copies)} of {len(copies)} copies (lowest {min(copies):.3f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
