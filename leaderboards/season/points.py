"""The season's rule."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

MOST_POINTS = 10_000  # so that each place on a board of 10,000 is worth more than the next
DAYS_COUNTED = 10  # with more, coming often counts for more than playing well


def points_for(rank: int, size: int) -> int:
    """The share of a board that a place leads, as if one more stood above and one below. Alone, it earns half."""
    return -(-MOST_POINTS * (size + 1 - rank) // (size + 1))


def days_points(boards: Iterable[Sequence[int | None]]) -> dict[int, int]:
    """Each player's points from their best win. A board is its winners, best first, and then None for each score.

    A score earns nothing, or giving up at once on an empty board would earn half.
    """
    best: dict[int, int] = {}
    for players in boards:
        for rank, player in enumerate(players, 1):
            if player is not None:
                best[player] = max(best.get(player, 0), points_for(rank, len(players)))
    return best


def months_points(days: Iterable[Iterable[tuple[int, int]]]) -> list[tuple[int, int, int]]:
    """Each player, their points and the days that count, best first."""
    earned = defaultdict[int, list[int]](list)
    for day in days:
        for player, points in day:
            earned[player].append(points)
    rows = [
        (player, sum(sorted(each)[-DAYS_COUNTED:]), min(len(each), DAYS_COUNTED)) for player, each in earned.items()
    ]
    return sorted(rows, key=lambda row: (-row[1], row[2], row[0]))
