"""Four weeks of daily deals, tried by a player that took no part in choosing them.

python -m benchmarks.dailies [VARIANT ...] [--days N]
"""

import argparse
import math
import os
import time
from statistics import fmean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.coach import coach_of, play_deal, warm_up  # noqa: E402
from games.deals.finding import find_graded_deal  # noqa: E402
from games.engine import VARIANTS, Position, Variant, deal  # noqa: E402

TRIES = 100
# Styles that no grading player has, with the weights in the order of the rows of each game's `PLAYERS`.
JUDGES = {
    "klondike": (1, 90, 40, 0, 3, 25),
    "spider": (8, 100, 10, 200, 260, 120, 90, 0, 0, 60, 0, 150, 50, 300, 20, 600, 200, 20, 0, 30, 0),
    "freecell": (120, 20, 50, 50, 20, 20, 15, 20),  # looks far enough to win about 60 % of random deals
    "accordion": (3, 3, 0),
    "pyramid": (10, 10, 0, 5, 15),
    "tripeaks": (2, 2, 1, 1, 2),
    "aces-up": (3, 10, 15, 2, 12),
}


def daily(variant: Variant, day: int) -> Position:
    won = find_graded_deal(variant, variant.rules.grading(variant).on(day % 7), lambda: False, math.inf)
    return deal(variant, won.deck.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--days", type=int, default=28)
    options = parser.parse_args()
    for variant in map(VARIANTS.get, options.variants):
        warm_up(variant.game)
        started = time.process_time()
        deals = [daily(variant, day) for day in range(options.days)]
        seconds = (time.process_time() - started) / options.days
        left = [coach_of(variant.game).tries(each, range(1000, 1000 + TRIES), [JUDGES[variant.game]]) for each in deals]
        print(
            f"{variant.name:11} the judge wins {fmean(each.count(0) for each in left) / TRIES:4.0%},"
            f" never on {sum(0 not in each for each in left):2} days, work left {fmean(map(fmean, left)):5.1f};"
            f" the coach wins {sum(not play_deal(each).left for each in deals)} of {len(deals)};"
            f" {seconds:.1f} s to find one",
            flush=True,
        )


if __name__ == "__main__":
    main()
