"""A move that mattered, as Review stores and shows it."""

from enum import StrEnum
from typing import NamedTuple


class Finding(StrEnum):
    MISTAKE = "mistake"  # a clearly better move could be seen
    BAD_CARDS = "bad-cards"  # a sound move, after which the wrong cards turned up
    UNSEEN = "unseen-loss"  # a sound move that lost, as only the face-down cards showed
    GOOD = "good"


class KeyMove(NamedTuple):
    made: int  # moves before it
    finding: str
    before: int  # the chance in a hundred; for a mistake, after the better move
    after: int
    better: str = ""  # a line that starts with the better move
