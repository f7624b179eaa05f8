"""Pasted text as lines of cards. A sign or a label among them that is not known here is refused."""

import json
import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from .cards import Cards
from .errors import Unreadable, excerpt, gettext_noop
from .notation import cards_in, plain_text, read_cards

UNKNOWN_LABEL = gettext_noop(
    "The label “%(text)s” is not understood. Begin a column with “Column 1:”, and the stock with “Stock:” and the "
    "card that is turned first. Or write the whole pack on one line in dealing order."
)
BROKEN_JSON = gettext_noop("This JSON cannot be read at “%(text)s”. Copy it again, from its first { to its last }.")


class Label(Enum):
    """What stands before a line's cards. Each value is the pattern of its names."""

    NONE = r"\d*|tableau(?: piles)?"
    TITLE = r"(?:deal|game|deck|cards)[ #]*\d*"
    COLUMN = r":|[tpy] ?\d+|(?:col|column|cascade|stack|pile|tableau|लहर)[ #]*\d*"  # fc-solve writes a bare colon
    ROW = r"row[ #]*\d*"
    STOCK = r"stock|talon"  # the first card is turned first, as PySolFC writes it
    STOCK_PILE = r"s"  # the last card is turned first, as in a position
    PLAYED = r"(?:foundations?|founds?|homes?|h[shdc]?|free ?cells|cells?|fc|reserves?|waste|w) ?\d*"
    UNKNOWN = r"(?s:.*)"


@lru_cache(64)
def _label_of(name: str) -> Label:
    return next(label for label in Label if re.fullmatch(label.value, name))


class PastedLine(NamedTuple):
    name: str  # its label, as written
    text: str  # all that follows the label
    cards: Cards = ()

    @property
    def label(self) -> Label:
        return _label_of(self.name.lower())

    @property
    def number(self) -> int | None:
        return int(found[0]) if (found := re.search(r"\d{1,9}", self.name)) else None


_SPACING = r"\s,;/\"'“”‘’`\[\](){}"
_WORD = re.compile(rf"[^{_SPACING}]+")
_LETTERS = re.compile(r"[\w#<>]+")
_LABELS = [
    re.compile(rf"[{_SPACING}]*+(?P<name>:)"),
    re.compile(rf"[{_SPACING}]*+(?P<name>[^:]{{1,60}}?)[\s\"']?:"),
    re.compile(rf"(?i)[{_SPACING}]*+(?P<name>(?:t|col|column|row|) ?\d{{1,3}})[{_SPACING}.]"),
    re.compile(rf"(?i)[{_SPACING}]*+(?P<name>stock|talon|tableau(?: piles)?)\b"),
]
_OBJECT = re.compile(r"\{\s*+[\"']?[\w ]{1,40}[\"']?\s*+:")
_BUILT_HOME = re.compile(r"\b[SHDC]-[A1-9TJQK]", re.IGNORECASE)  # fc-solve's H-5; an empty one is H-0


def read_lines(text: str) -> list[PastedLine]:
    """Words above and below the cards are passed over. A card lost that way is then missed from the pack."""
    lines = _lines_of(plain_text(text))
    held = [at for at, line in enumerate(lines) if _has_cards(line)] or [0, len(lines)]
    titles = (Label.NONE, Label.TITLE, Label.UNKNOWN)
    lines = [line for at, line in enumerate(lines) if held[0] <= at <= held[-1] or line.label not in titles]
    for at, line in enumerate(lines):
        if line.label is Label.UNKNOWN or (line.label is Label.TITLE and at):
            raise Unreadable(UNKNOWN_LABEL, text=excerpt(line.name))
    return list(map(_filled, lines))


def shows_play(line: PastedLine) -> bool:
    """Whether it puts a card in a home, a cell or the waste."""
    return line.label is Label.PLAYED and bool(line.cards or _BUILT_HOME.search(line.text))


def _lines_of(text: str) -> list[PastedLine]:
    if not (found := _OBJECT.search(text)):
        return list(map(_split, text.splitlines()))
    try:
        piles, end = json.JSONDecoder().raw_decode(text, found.start())
        lines = _lines_of_json(piles)
    except (ValueError, RecursionError) as error:
        at = getattr(error, "pos", found.start())
        raise Unreadable(BROKEN_JSON, text=excerpt(" ".join(text[max(0, at - 10) :].split()))) from None
    return [*map(_split, text[: found.start()].splitlines()), *lines, *map(_split, text[end:].splitlines())]


def _lines_of_json(piles: dict[str, object]) -> list[PastedLine]:
    """Solvitaire's object, or a position. Another program's “stock” could be turned from either end."""
    lines = []
    for name, value in piles.items():
        line = PastedLine(name, json.dumps(value, ensure_ascii=False))
        if name == "tableau piles" and isinstance(value, list):
            lines += [PastedLine(":", json.dumps(column, ensure_ascii=False)) for column in value]
        elif name == "stock" and "tableau piles" in piles:
            lines.append(line._replace(name="s"))
        elif line.label in (Label.COLUMN, Label.STOCK_PILE, Label.PLAYED):
            lines.append(line)
        elif _LETTERS.search(line.text):
            raise Unreadable(UNKNOWN_LABEL, text=excerpt(name))
    return lines


def _split(text: str) -> PastedLine:
    match = next(filter(None, (pattern.match(text) for pattern in _LABELS)), None)
    return PastedLine(match["name"].strip(), text[match.end() :]) if match else PastedLine("", text)


def _has_cards(line: PastedLine) -> bool:
    """A title can hold a word that spells a card, such as “as”."""
    return sum(len(cards_in(word)) or -1 for word in _LETTERS.findall(line.text)) > 0


def _filled(line: PastedLine) -> PastedLine:
    """A line that is ruled across holds nothing. Empty homes and cells are written in many ways."""
    if line.label is Label.PLAYED or not _LETTERS.search(line.text):
        words = [word for word in _LETTERS.findall(line.text) if cards_in(word)]
    else:
        words = _WORD.findall(line.text.rstrip().rstrip(".।"))
    return line._replace(cards=tuple(read_cards(" ".join(words))))
