"""A review's chances as the points of a line, in hundredths of its width and height."""

from collections.abc import Sequence
from typing import NamedTuple

from .key_moves import KeyMove


class Chart(NamedTuple):
    points: str
    marks: list[tuple[str, str]]  # how far across each key move is, and its finding
    first: int
    last_move: int

    @classmethod
    def of(cls, chances: Sequence[Sequence[int]], key_moves: Sequence[KeyMove]) -> "Chart":
        last = chances[-1][0]
        points = " ".join(f"{100 * made / last:.1f},{100 - chance}" for made, chance in chances)
        return cls(points, [(f"{100 * each.made / last:.1f}", each.finding) for each in key_moves], chances[0][1], last)
