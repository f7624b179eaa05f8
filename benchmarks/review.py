"""How often Review finds a mistake, whether its better moves are better, and how long it takes.

python -m benchmarks.review [VARIANT ...] [--games N] [--own N]

It reviews --games lost games of careless play, and --own games of the coach's.
"""

import argparse
import math
import time
from collections.abc import Iterator
from itertools import accumulate, count, islice, pairwise
from statistics import fmean, median, stdev

from benchmarks.careless import LONGEST, careless_line
from benchmarks.coach import interval
from games.coach import play_deal, warm_up
from games.deals.shuffle import shuffled
from games.engine import VARIANTS, Move, Position, Variant, deal, is_won, make_move
from games.engine.notation import read_moves
from games.engine.themes import GENERAL
from games.engine.unseen import unseen_count
from games.review.account import Account, account_of
from games.review.trials import Trial
from games.solver import solve

FRESH_GUESSES, STEEP = 60, 35
Played = tuple[list[Position], list[Move]]


def _deals(variant: Variant) -> Iterator[Position]:
    return (deal(variant, shuffled(variant, f"review {seed}").split()) for seed in count())


def _played(dealt: Position, line: list[Move]) -> Played:
    return list(accumulate(line, make_move, initial=dealt)), line


def _lost_games(variant: Variant) -> Iterator[Played]:
    """A deal that hides nothing must be one that can be won. A game that is cut off for its length is not lost."""
    for seed, dealt in enumerate(_deals(variant)):
        if unseen_count(dealt) or solve(dealt, 2).line:
            positions, line = _played(dealt, careless_line(dealt, seed))
            if not is_won(positions[-1]) and len(line) < LONGEST:
                yield positions, line


def _gains(played: Played, account: Account) -> Iterator[tuple[float, float]]:
    """Of each better line over its mistake, on guesses that Review has not met: in worth, and in games won."""
    positions, moves = played
    for found in account.key_moves:
        if found.better and not found.lost:
            trial, lines = (
                Trial(positions[found.made], "fresh"),
                (tuple(read_moves(found.better)), (moves[found.made],)),
            )
            better, worse = (trial.wins(line, FRESH_GUESSES) for line in lines)
            yield trial.gain(*lines, FRESH_GUESSES).mean, 100 * (better - worse)


def _names_its_fall(account: Account) -> bool | None:
    """Whether the greatest fall in one move has a finding, if there is a steep one."""
    steps = ((was - now, made) for (made, was), (later, now) in pairwise(account.chances) if later == made + 1)
    fall, made = max(steps, default=(0, 0))
    return any(found.made == made for found in account.key_moves) if fall >= STEEP else None


def _measure(name: str, games: list[Played]) -> None:
    accounts, seconds = [], []
    for played in games:
        started = time.process_time()
        accounts.append(account_of(*played))
        seconds.append(time.process_time() - started)
    themes = [[found.theme for found in account.key_moves if found.better] for account in accounts]
    falls = [named for named in map(_names_its_fall, accounts) if named is not None]
    print(
        f"{name:22} {len(games)} games, a mistake in {interval(sum(map(bool, themes)), len(games))},"
        f" {sum(map(len, themes))} in all, {sum(each.count(GENERAL) for each in themes)} with no theme of the game's;"
        f" {sum(falls)} of {len(falls)} steep falls named;"
        f" accuracy {fmean(account.accuracy for account in accounts):.0f};"
        f" median {median(seconds):.1f} s, slowest {max(seconds):.1f} s, {sum(each >= 5 for each in seconds)} over 5 s",
        flush=True,
    )
    if len(gains := [gain for pair in zip(games, accounts, strict=True) for gain in _gains(*pair)]) > 1:
        points = [won for _, won in gains]
        print(
            f"{'':22} better on fresh guesses: {interval(sum(worth > 0 for worth, _ in gains), len(gains))} of"
            f" {len(gains)}, by {fmean(points):.1f} ± {1.96 * stdev(points) / math.sqrt(len(points)):.1f} points",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--own", type=int, default=40)
    options = parser.parse_args()
    for variant in map(VARIANTS.get, options.variants):
        warm_up(variant.game)
        _measure(f"{variant.name}, careless", list(islice(_lost_games(variant), options.games)))
        if own := [_played(dealt, play_deal(dealt).line) for dealt in islice(_deals(variant), options.own)]:
            _measure(f"{variant.name}, the coach", own)


if __name__ == "__main__":
    main()
