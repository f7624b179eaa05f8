"""Actions and cards as text, read the way people type them."""

import re
import unicodedata
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from .cards import SUITS, Card
from .errors import Unreadable, excerpt, gettext_noop
from .piles import PILES


class Move(NamedTuple):
    source: str
    target: str
    size: int = 1

    def __str__(self) -> str:
        return self.source + (f"-{self.target}" if self.target else "") + (f"x{self.size}" if self.size > 1 else "")


class Tap(NamedTuple):
    """A move that leaves its target to the rules."""

    source: str
    size: int = 1

    def __str__(self) -> str:
        return str(Move(self.source, "", self.size))


class Followed(NamedTuple):
    """A move or a tap, after which safe cards go home in the same action."""

    first: Move | Tap

    def __str__(self) -> str:
        return f"{self.first}*"


STOCK: Final = Move("s", "")
UNDO: Final = "undo"
FINISH: Final = "finish"
REDO: Final = "redo"
COLLECT: Final = "collect"
Action = Move | Tap | Followed | Literal["undo", "redo", "collect", "finish"]
_NAMED: dict[str, Action] = {UNDO: UNDO, REDO: REDO, COLLECT: COLLECT, FINISH: FINISH}

_PILE = r"[a-wyz]{1,2}[0-9]{0,2}"  # x comes before a run's size
_ACTION = re.compile(rf"({_PILE})(?:-({_PILE}))?(?:x([1-9][0-9]{{0,2}}))?")
_RANK = r"(?:10|[A2-9TJQK])"
_FACE = rf"(?:{_RANK}[SHDC]|[SHDC]{_RANK})"
CARD = re.compile(rf"<{_FACE}>|#?{_FACE}")  # PySolFC writes a face-down card as <7H>
_SIGNS = str.maketrans(
    # Phones add a variation selector to suit signs, and word processors lengthen hyphens.
    dict(zip("♠♥♦♣♤♡♢♧–—−×०१२३४५६७८९", "SHDCSHDC---x0123456789", strict=True)) | dict.fromkeys("\ufe0e\ufe0f")
)


def plain_text(text: str) -> str:
    """Text in the letters of notation, without the invisible marks that copying brings along."""
    plain = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", plain_text(text))


def read_pile(text: str) -> str:
    """The spelling of a pile's name in notation: `hS` for `HS`."""
    name = text.strip().lower()
    return name if name in PILES else next((pile for pile in PILES if pile.lower() == name), name)


def read_action(word: str) -> Action:
    if named := _NAMED.get(word.lower()):
        return named
    move = _read_move(word)
    return Followed(move) if word.endswith("*") else move


read_logged = lru_cache(4096)(read_action)  # for stored actions, of which a log repeats a few


def _read_move(word: str) -> Move | Tap:
    typed = word.lower().removesuffix("*")
    if typed == "s":
        return STOCK
    match = _ACTION.fullmatch(typed)
    piles = [read_pile(name) for name in match.group(1, 2) if name] if match else []
    if not match or not all(pile in PILES for pile in piles):
        raise Unreadable(
            gettext_noop("“%(text)s” is not an action. Actions look like t3-t5x2, w, s, undo or finish."),
            text=excerpt(word),
        )
    size = int(match[3] or 1)
    return Move(piles[0], piles[1], size) if match[2] else Tap(piles[0], size)


def read_actions(text: str) -> list[Action]:
    return [read_action(word) for word in _words(text)]


def read_moves(text: str) -> list[Move]:
    """A line of moves, such as a solver writes: no taps, undo or finish."""
    actions = read_actions(text)
    moves = [action for action in actions if isinstance(action, Move)]
    if len(moves) < len(actions):
        raise Unreadable(gettext_noop("A line holds only moves."))
    return moves


def cards_in(word: str) -> list[Card]:
    """The cards that a word spells, with no spaces between them; none if it holds anything else."""
    found = CARD.findall(word.upper())
    return list(map(_card, found)) if word.isascii() and "".join(found) == word.upper() else []


def _card(written: str) -> Card:
    face = written.strip("#<>").replace("10", "T")
    return ("#" if written[0] in "#<" else "") + (face[::-1] if face[0] in SUITS else face)


def read_cards(text: str) -> list[Card]:
    cards = []
    for word in _words(text):
        if not (spelt := cards_in(word)):
            raise Unreadable(
                gettext_noop("“%(text)s” is not a card. Cards look like AS, 7H or 10D."), text=excerpt(word)
            )
        cards += spelt
    return cards
