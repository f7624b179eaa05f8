"""How many random deals the coach wins, never peeking and never undoing.

python -m benchmarks.coach [VARIANT ...] [--deals N] [--effort TIMES] [--paired N]

With --effort, it plays the first --paired deals again with that many times the guesses.
"""

import argparse
import math
import time
from statistics import fmean, stdev

from games.coach import play_deal, warm_up
from games.deals.shuffle import shuffled
from games.engine import VARIANTS, Variant, deal


def interval(wins: int, games: int) -> str:
    """Wilson's, at 95 %."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    half = z / (games + z * z) * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return f"{wins / games:6.1%} ({middle - half:.1%} to {middle + half:.1%})"


def _wins(variant: Variant, deals: int, effort: float) -> list[bool]:
    started = time.process_time()
    decks = (shuffled(variant, f"coach {seed}").split() for seed in range(deals))
    wins = [not play_deal(deal(variant, deck), effort=effort).left for deck in decks]
    seconds = (time.process_time() - started) / deals
    print(
        f"{variant.name:11} {deals} deals, effort {effort:g}, won {interval(sum(wins), deals)}, {seconds:.2f} s a game",
        flush=True,
    )
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--effort", type=float)
    parser.add_argument("--paired", type=int, default=300)
    options = parser.parse_args()
    for variant in map(VARIANTS.get, options.variants):
        warm_up(variant.game)
        usual = _wins(variant, options.deals, 1)
        if options.effort:
            other = _wins(variant, min(options.paired, options.deals), options.effort)
            gains = [100 * (new - old) for new, old in zip(other, usual, strict=False)]
            gain, half = fmean(gains), 1.96 * stdev(gains) / math.sqrt(len(gains))
            print(
                f"{'':11} {gains.count(100)} won only so, {gains.count(-100)} only at effort 1:"
                f" {gain:+.1f} points ({gain - half:+.1f} to {gain + half:+.1f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
