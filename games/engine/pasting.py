"""Pasted text as lines of cards, without the titles, labels and punctuation that programs put round them."""

import re
from collections import Counter
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from .cards import Cards
from .notation import CARD, cards_in, plain_text, read_cards


class Label(Enum):
    """What stands before a line's cards. Each value is the pattern of its names, which a number may follow."""

    NONE = r""
    COLUMN = r":|t|col|column|cascade|stack|pile"  # fc-solve writes a bare colon
    ROW = r"row"
    STOCK = r"stock|talon"  # the first card is turned first, as PySolFC writes it
    STOCK_PILE = r"s"  # the last card is turned first, as in a position
    PLAYED = r"foundations?|founds?|homes?|h[shdc]|free ?cells|cells?|fc|reserves?|waste|w"
    OTHER = r".*"


class Line(NamedTuple):
    label: Label
    number: int | None
    cards: Cards
    text: str  # all that follows the label


_WORD = re.compile(r"[^\s,;|/\"'“”‘’`\[\](){}.*_=+-]+")
_LABELS = [
    re.compile(r"\W*?(?P<name>:)(?P<number>)"),
    re.compile(r"\W*+(?P<name>[^:]{0,60}?)[ #]?(?P<number>\d{0,2})\W?:"),
    re.compile(r"\W*(?P<name>t|col|column|row|) ?(?P<number>\d\d?)[\s,;.)|\"]", re.IGNORECASE),
    re.compile(r"\W*(?P<name>stock|talon|tableau)(?P<number>)\b", re.IGNORECASE),
]
_BUILT_HOME = re.compile(r"\b[SHDC]-[A1-9TJQK]", re.IGNORECASE)  # fc-solve's H-5; an empty one is H-0


def read_lines(text: str) -> list[Line]:
    """Words above and below the cards are passed over. A card lost that way is then missed from the pack."""
    lines = [_split(line) for line in plain_text(text).splitlines()]
    held = [at for at, line in enumerate(lines) if _has_cards(line)] or [0, len(lines)]
    titles = (Label.NONE, Label.OTHER)
    return [_filled(line) for at, line in enumerate(lines) if held[0] <= at <= held[-1] or line.label not in titles]


def shows_play(line: Line) -> bool:
    """Whether it puts a card in a home, a cell or the waste."""
    return line.label is Label.PLAYED and bool(line.cards or _BUILT_HOME.search(line.text))


def is_even(lengths: list[int]) -> bool:
    """Whether all are the same, but for a shorter last one."""
    return all(length == max(lengths) for length in lengths[:-1])


def is_wrapped(lines: list[Line]) -> bool:
    """Whether the lines break after a fixed number of cards, or wherever the next card would pass a margin."""
    if is_even([len(line.cards) for line in lines]):
        return True
    margin = max(len(line.text.rstrip()) for line in lines)
    gap = max(re.findall(r"\s+", lines[0].text.strip()), key=len, default=" ")
    return all(len(line.text.rstrip() + gap + below.text.split()[0]) > margin for line, below in pairwise(lines))


def groups_of(lines: list[Line]) -> list[Cards]:
    """The cards, divided wherever the gap between two is not the usual one, as in `AS 2S; 3S 4S` or nested lists."""
    cards = [card for line in lines for card in line.cards]
    gaps = CARD.split("\n".join(line.text for line in lines).upper())[1:-1]
    if len(gaps) != len(cards) - 1:
        return [tuple(cards)]
    usual = Counter(gaps).most_common(1)[0][0]
    ends = [0, *(at for at, gap in enumerate(gaps, 1) if gap != usual), len(cards)]
    return [tuple(cards[start:end]) for start, end in pairwise(ends)]


def _split(text: str) -> Line:
    match = next(filter(None, (pattern.match(text) for pattern in _LABELS)), None)
    if match is None:
        return Line(Label.NONE, None, (), text)
    name, number = match["name"].lower(), match["number"]
    label = next(label for label in Label if re.fullmatch(label.value, name))
    return Line(label, int(number) if number else None, (), text[match.end() :])


def _has_cards(line: Line) -> bool:
    """A title can hold a word that spells a card, such as “as”."""
    words = _WORD.findall(line.text)
    return sum(len(cards_in(word)) or -1 for word in words) > 0


def _filled(line: Line) -> Line:
    words = _WORD.findall(line.text)
    if line.label is Label.PLAYED:
        words = [word for word in words if cards_in(word)]
    return line._replace(cards=tuple(read_cards(" ".join(words))))
