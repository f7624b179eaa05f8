"""How many random deals the coach wins, never peeking and never undoing.

python -m benchmarks.coach [VARIANT ...] [--deals N]
"""

import argparse
import math
import time

from games.coach import play_deal, warm_up
from games.deals.shuffle import shuffled
from games.engine import VARIANTS, deal


def interval(wins: int, games: int) -> str:
    """Wilson's, at 95 %."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z / (games + z * z) * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return f"{wins / games:6.1%} ({middle - half:.1%} to {middle + half:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=300)
    options = parser.parse_args()
    for variant in map(VARIANTS.get, options.variants):
        warm_up(variant.game)
        started = time.process_time()
        decks = (shuffled(variant, f"coach {seed}").split() for seed in range(options.deals))
        wins = sum(not play_deal(deal(variant, deck)).left for deck in decks)
        seconds = (time.process_time() - started) / options.deals
        print(
            f"{variant.name:11} {options.deals} deals, won {interval(wins, options.deals)}, {seconds:.2f} s a game",
            flush=True,
        )


if __name__ == "__main__":
    main()
