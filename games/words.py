"""What players call things, in their language."""

from collections.abc import Callable
from functools import cache

from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext as _

from accounts.language import digits

from .engine import STOCK, Card, Move, Position, Variant
from .engine.errors import Reason

GAME_NAMES = {
    "klondike": gettext_lazy("Klondike"),
    "spider": gettext_lazy("Spider"),
    "freecell": gettext_lazy("FreeCell"),
    "accordion": gettext_lazy("Accordion"),
}
GAME_PITCHES = {
    "klondike": gettext_lazy("The classic. Build down in red and black, and send every suit home."),
    "spider": gettext_lazy("Two packs, ten columns. Build eight whole suits from king to ace."),
    "freecell": gettext_lazy("Every card face up, and four cells to think with."),
    "accordion": gettext_lazy("Squeeze a row of cards into as few piles as you can."),
}
_SUIT_NAMES = {
    "S": gettext_lazy("spades"),
    "H": gettext_lazy("hearts"),
    "D": gettext_lazy("diamonds"),
    "C": gettext_lazy("clubs"),
}
_NUMBERS = {"size", "room", "column", "columns", "most", "count"}  # among the values of a refusal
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


def setting_name(variant: Variant) -> str:
    if variant.setting is None:
        return ""
    if variant.game == "klondike":
        return _("Turn %(count)s") % {"count": digits(variant.setting)}
    return ngettext("%(count)s suit", "%(count)s suits", variant.setting) % {"count": digits(variant.setting)}


def variant_name(variant: Variant) -> str:
    return " · ".join(filter(None, [str(GAME_NAMES[variant.game]), setting_name(variant)]))


@_for_each_language
def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s") % {"rank": _RANK_NAMES[card[0]], "suit": _SUIT_NAMES[card[1]]}


@_for_each_language
def pile_name(pile: str) -> str:
    if pile in ("s", "w"):
        return _("stock") if pile == "s" else _("waste")
    if pile[1:] in _SUIT_NAMES:
        return _("%(suit)s home") % {"suit": _SUIT_NAMES[pile[1]]}
    names = {
        "t": _("column %(number)s"),
        "c": _("cell %(number)s"),
        "h": pgettext("Spider", "home %(number)s"),
        "p": _("pile %(number)s"),
    }
    return names[pile[0]] % {"number": digits(pile[1:])}


def move_name(position: Position, move: Move) -> str:
    """A legal move, as an instruction."""
    if move == STOCK:
        return _("Tap the stock")
    values = {
        "card": card_name(position[move.source][-move.size]),
        "source": pile_name(move.source),
        "target": pile_name(move.target),
    }
    return _("Move the %(card)s from %(source)s to %(target)s") % values


def reason_text(reason: Reason) -> str:
    """Numbers are written the player's way. Notation, and what was typed, stay as they are."""
    values = {name: digits(value) if name in _NUMBERS else value for name, value in reason.values.items()}
    return _(reason.message) % values


def moves_text(count: int) -> str:
    return ngettext("%(count)s move", "%(count)s moves", count) % {"count": digits(count)}


def piles_text(count: int) -> str:
    return ngettext("%(count)s pile", "%(count)s piles", count) % {"count": digits(count)}


def clock_text(ms: int, tenths: bool = False) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    text = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return digits(f"{text}.{ms // 100 % 10}" if tenths else text)
