"""Looks for better weights for a game's most careful player, one weight at a time.

python -m benchmarks.tuning VARIANT [--deals N] [--rounds N] [--fixed PLACE ...]

It prints the weights in the order of the rows of the game's `PLAYERS`, and how they do on deals that took no part.
"""

import argparse
from statistics import fmean

from benchmarks.coach import interval
from games.coach import coach_of
from games.deals.shuffle import shuffled
from games.engine import VARIANTS, deal


def work_left(deals, style):
    return [coach_of(each.variant.game).tries(each, [seed], [style])[0] for seed, each in enumerate(deals)]


def outcome(deals, style):
    left = work_left(deals, style)
    return left.count(0), -fmean(left)


def tuned(deals, style, places, rounds):
    """Tries each weight a third higher and a third lower, and keeps what wins most."""
    for place in places * rounds:
        step = max(1, style[place] // 3)
        values = style[place], style[place] + step, max(0, style[place] - step)
        trials = [(*style[:place], value, *style[place + 1 :]) for value in values]
        style = max(trials, key=lambda trial: outcome(deals, trial))
    return style


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", type=VARIANTS.get)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--fixed", type=int, nargs="*", default=[], help="weights to leave, such as how far it looks")
    options = parser.parse_args()
    variant, count = options.variant, options.deals
    deals = [deal(variant, shuffled(variant, f"tuning {seed}").split()) for seed in range(2 * count)]
    start = tuple(coach_of(variant.game).players[-1])
    places = [place for place in range(len(start)) if place not in options.fixed]
    for style in start, tuned(deals[:count], start, places, options.rounds):
        print(style, "wins", interval(work_left(deals[count:], style).count(0), count))


if __name__ == "__main__":
    main()
