"""What players call things, in their language."""

from collections.abc import Callable
from functools import cache

from django.utils.text import capfirst
from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext_lazy
from django.utils.translation import gettext as _

from common.language import digits
from games.engine import Card, Position
from games.engine.errors import Reason
from games.engine.grades import Grade
from games.engine.piles import PILES, Role

_SUIT_NAMES = {
    "S": gettext_lazy("spades"),
    "H": gettext_lazy("hearts"),
    "D": gettext_lazy("diamonds"),
    "C": gettext_lazy("clubs"),
}
GRADE_NAMES = {
    Grade.EASY: gettext_lazy("Easy"),
    Grade.MEDIUM: gettext_lazy("Medium"),
    Grade.HARD: gettext_lazy("Hard"),
    Grade.EXPERT: gettext_lazy("Expert"),
}
_NUMBERS = {"size", "room", "column", "columns", "most", "count", "last"}  # among the values of a refusal
_RANK_NAMES = {
    "A": gettext_lazy("ace"),
    "2": pgettext_lazy("rank of a card", "2"),
    "3": pgettext_lazy("rank of a card", "3"),
    "4": pgettext_lazy("rank of a card", "4"),
    "5": pgettext_lazy("rank of a card", "5"),
    "6": pgettext_lazy("rank of a card", "6"),
    "7": pgettext_lazy("rank of a card", "7"),
    "8": pgettext_lazy("rank of a card", "8"),
    "9": pgettext_lazy("rank of a card", "9"),
    "T": pgettext_lazy("rank of a card", "10"),
    "J": gettext_lazy("jack"),
    "Q": gettext_lazy("queen"),
    "K": gettext_lazy("king"),
}


def _for_each_language(name: Callable[[str], str]) -> Callable[[str], str]:
    """Every move needs several names, and translating is slow."""
    known = cache(lambda thing, language: name(thing))
    return lambda thing: known(thing, get_language())


@_for_each_language
def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s") % {"rank": _RANK_NAMES[card[0]], "suit": _SUIT_NAMES[card[1]]}


@_for_each_language
def pile_name(pile: str) -> str:
    _name, role, number, suit = PILES[pile]
    if suit:
        return _("%(suit)s home") % {"suit": _SUIT_NAMES[suit]}
    if number is None:
        return {Role.STOCK: _("stock"), Role.WASTE: _("waste"), Role.HOME: _("home")}[role]
    names = {
        Role.COLUMN: _("column %(number)s"),
        Role.CELL: _("cell %(number)s"),
        Role.HOME: _("home %(number)s"),
        Role.ROW: _("pile %(number)s"),
        Role.PLACE: _("place %(number)s"),
    }
    return names[role] % {"number": digits(number)}


def top_text(position: Position, pile: str) -> str:
    """A sentence that says what a pile shows."""
    if cards := position[pile]:
        said = _("%(pile)s shows the %(card)s.") % {"pile": pile_name(pile), "card": card_name(cards[-1])}
    else:
        said = _("%(pile)s is empty.") % {"pile": pile_name(pile)}
    return capfirst(said)


def reason_text(reason: Reason) -> str:
    """Numbers are written the player's way. Notation, and what was typed, stay as they are."""
    values = {name: digits(value) if name in _NUMBERS else value for name, value in reason.values.items()}
    return _(reason.message) % values


def moves_text(count: int) -> str:
    return ngettext("%(count)s move", "%(count)s moves", count) % {"count": digits(count)}


def clock_text(ms: int, tenths: bool = False) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    text = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return digits(f"{text}.{ms // 100 % 10}" if tenths else text)


def grade_name(grade: str) -> str:
    return str(GRADE_NAMES[Grade(grade)]) if grade else ""
