"""Whether the season orders simulated players by their skill, and better than the all-time board does.

python -m benchmarks.season [--players 30 300 3000] [--months 3] [--runs 10]

A win's time is the product of the deal's length, the player's skill and their luck, each log-normal and about as wide.
A player comes on 40 to 100 % of days, and mostly plays the deal of the day. One in ten plays all ten deals.
The all-time board is the deal of the day's, over all the months, and the season is the last of them.
"""

import argparse
import random
import sys
from math import exp
from statistics import correlation, mean
from typing import NamedTuple

from leaderboards.season.points import days_points, months_points

DAYS, DEALS = 30, 10
SKILL, LUCK, DEAL = 0.35, 0.3, 0.35  # standard deviations of the logarithm of a time


class Player(NamedTuple):
    skill: float  # in standard deviations
    comes: float
    plays_all: bool


def days_times(players: list[Player], dice: random.Random) -> list[dict[int, float]]:
    boards, lengths = [dict[int, float]() for _ in range(DEALS)], [dice.gauss(0, DEAL) for _ in range(DEALS)]
    for number, (skill, comes, plays_all) in enumerate(players):
        if dice.random() < comes:
            for deal in range(DEALS):
                plays = plays_all or dice.random() < (0.05 if deal else 0.95)
                if plays and dice.random() < 1 / (1 + exp(-skill - (0.3 if deal else 1.7))):
                    boards[deal][number] = exp(lengths[deal] - SKILL * skill + dice.gauss(0, LUCK))
    return boards


def places(order: list[int], size: int) -> list[float]:
    """Each player's, from 0 for the last to 1 for the first. Those who are not in the order come last."""
    found = {player: 1 - at / size for at, player in enumerate(order)}
    return [found.get(player, 0) for player in range(size)]


def trial(size: int, months: int, dice: random.Random) -> dict[str, float]:
    players = [Player(dice.gauss(0, 1), dice.uniform(0.4, 1), number % 10 == 0) for number in range(size)]
    days, best = [days_times(players, dice) for _ in range(months * DAYS)], dict[int, float]()
    for boards in days:
        best |= {player: min(time, best.get(player, time)) for player, time in boards[0].items()}
    points = [days_points(sorted(board, key=board.__getitem__) for board in boards).items() for boards in days[-DAYS:]]
    true = places(sorted(range(size), key=lambda player: -players[player].skill), size)
    season = places([player for player, *_ in months_points(points)], size)
    all_time = places(sorted(best, key=best.__getitem__), size)
    leaders = [player for player in range(size) if season[player] > 0.9]
    return {
        "season": correlation(true, season),
        "all-time": correlation(true, all_time),
        "places gained by playing all ten": mean(season[each] - true[each] for each in range(0, size, 10)),
        "of the top tenth, play all ten": mean(players[each].plays_all for each in leaders),
    }


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--players", type=int, nargs="+", default=[30, 300, 3000])
    parser.add_argument("--months", type=int, default=3)
    parser.add_argument("--runs", type=int, default=10)
    options, is_better = parser.parse_args(), True
    for size in options.players:
        trials = [trial(size, options.months, random.Random(run)) for run in range(options.runs)]
        means = {name: round(mean(each[name] for each in trials), 2) for name in trials[0]}
        print(f"{size} players: {means}")
        is_better &= means["season"] > means["all-time"]
    if not is_better:
        sys.exit("The season must agree with skill better than the all-time board does.")


if __name__ == "__main__":
    main()
