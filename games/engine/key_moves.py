"""A move that mattered, as Review stores and shows it."""

from enum import StrEnum
from typing import NamedTuple


class Finding(StrEnum):
    MISTAKE = "mistake"  # a clearly better move could be seen
    BAD_CARDS = "bad-cards"  # no clear mistake, yet the chance fell as the unseen cards lay
    UNSEEN = "unseen-loss"  # the same, where the coach would have played just so
    GOOD = "good"


class KeyMove(NamedTuple):
    made: int  # moves before it
    finding: str
    before: int  # the chart's figures
    after: int
    better: str = ""  # a line that starts with the better move
    theme: str = ""  # of a mistake. Reviews that were stored before there were themes have none of these three
    instead: int | None = None  # what the chart would show after the better line
    length: int = 1  # in moves
