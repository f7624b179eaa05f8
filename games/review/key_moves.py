"""A move that mattered, as Review stores and shows it."""

from enum import StrEnum
from typing import NamedTuple


class Finding(StrEnum):
    MISTAKE = "mistake"  # a clearly better move could be seen
    BAD_CARDS = "bad-cards"  # the chance fell as the unseen cards lay, and on average it does not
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
    lost: bool = False  # with every card known, it lost a game that the better line could win
