"""How long the line that Hint gives is, beside the solver's, on random deals that can be won.

python -m benchmarks.hinted_lines [VARIANT ...] [--deals N]

Both lines count every tap on the stock, and every move of Finish.
"""

import argparse
import itertools
import os
import time
from collections.abc import Sequence
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from django.db import connection  # noqa: E402

from games.coach import warm_up  # noqa: E402
from games.deals.shuffle import shuffled  # noqa: E402
from games.engine import STOCK, VARIANTS, Move, Position, Verdict, deal, is_won, make_move  # noqa: E402
from games.engine.moves import after_moves  # noqa: E402
from games.hints.coaching import coach_if_it_wins, coach_once, coach_to_the_end  # noqa: E402
from games.hints.hint_store import HintStore  # noqa: E402
from games.solver import solve  # noqa: E402

SECONDS = 1


def hinted_line(dealt: Position, deck: str, win: Sequence[Move], daily: bool) -> list[Move]:
    """From a deal stored with a win. A daily deal's hints are made ahead, and any other's as they are asked for."""
    hints = HintStore(dealt.variant.name, deck)
    hints.store_win(dealt, win)

    def judge(position: Position) -> Verdict:
        if known := hints.advice(position):
            return known.verdict
        if (solution := solve(position, SECONDS)).verdict == Verdict.LOST:
            hints.store_loss(position)
        hints.store_win(position, solution.line)
        return solution.verdict

    if daily:
        coach_if_it_wins(hints, dealt)
        coach_to_the_end(hints, dealt, judge, SECONDS, lambda: False)
    position = dealt
    while not is_won(position) and isinstance(move := hints.advice(position).action, Move):
        if hints.wants_coaching(position):
            hints = HintStore(dealt.variant.name, deck)  # each search starts afresh
            coach_once(hints, position, judge, SECONDS)
        else:
            position = make_move(position, move)
    return hints.way_to_win(dealt)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=["klondike-1", "klondike-3"])
    parser.add_argument("--deals", type=int, default=40)
    options = parser.parse_args()
    connection.creation.create_test_db(verbosity=0)
    for variant, daily in itertools.product(map(VARIANTS.get, options.variants), (False, True)):
        warm_up(variant.game)
        lines, won, started = [], 0, time.process_time()
        decks = (shuffled(variant, f"hinted {seed}") for seed in itertools.count())
        while len(lines) < options.deals:
            dealt = deal(variant, (deck := next(decks)).split())
            if solved := solve(dealt, SECONDS).line:
                lines.append((hinted := hinted_line(dealt, f"{deck} {daily}", solved, daily), solved))
                won += is_won(after_moves(dealt, hinted))
        ratios = [len(hinted) / len(solved) for hinted, solved in lines]
        hints, solvers = (sum(map(len, each)) for each in zip(*lines, strict=True))
        print(
            f"{variant.name:11} {'made ahead' if daily else 'as asked':10} won {won} of {len(lines)},"
            f" {hints / solvers:.2f} times the solver's moves (median {median(ratios):.2f}, most {max(ratios):.2f}),"
            f" {sum(hinted.count(STOCK) for hinted, _ in lines) / hints:.0%} taps,"
            f" {(time.process_time() - started) / len(lines):.1f} s a deal",
            flush=True,
        )


if __name__ == "__main__":
    main()
