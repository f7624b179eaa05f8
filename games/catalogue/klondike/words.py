"""Klondike in the player's language."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import STOCK, Card, Position
from games.engine.errors import gettext_noop
from games.engine.piles import Role, role_of
from games.render.claims import Claim, Later, Plan
from games.render.column_words import ColumnWords

from .rules import RULES


def _to_reach(later: Later) -> Claim | None:
    """Where the card goes that the taps bring up, and which it is if it has been seen."""
    card, move = later.card, later.move
    if move.source != "w":
        return None
    if role_of(move.target) is Role.HOME:
        named = gettext_noop("to reach the %(card)s, which goes home")
        unnamed = gettext_noop("to reach a card that goes home")
    elif later.onto:
        named = gettext_noop("to reach the %(card)s, which goes on the %(other)s")
        unnamed = gettext_noop("to reach a card that goes on the %(other)s")
    else:
        named = gettext_noop("to reach the %(card)s, which goes to an empty column")
        unnamed = gettext_noop("to reach a king for an empty column")
    return Claim(named if card else unnamed, card, later.onto, is_aim=True)


def _within_reach(position: Position) -> set[Card]:
    """The cards that taps alone bring to the top of the waste."""
    cards = set(position["w"][-1:])
    for _tap in range(len(position["s"] + position["w"]) + 1):
        position = RULES.apply(position, STOCK)
        cards.update(position["w"][-1:])
    return cards


def _brings_within_reach(plan: Plan) -> Claim | None:
    """Turning three, a card taken from the waste changes which others come up."""
    later = next(plan.later(), None)
    if plan.move.source != "w" or not later or later.move.source != "w":
        return None
    if later.before["w"][-1] in _within_reach(plan.position):
        return None
    if later.card:
        return Claim(gettext_noop("it brings the %(card)s within reach"), later.card)
    return Claim(gettext_noop("it changes which cards the stock turns up"))


class KlondikeWords(ColumnWords):
    name = gettext_lazy("Klondike")
    pitch = gettext_lazy("The classic. Build down in red and black, and send every suit home.")
    emblem = "KS QH JC"
    lesson = {
        "column": gettext_lazy("Tap a card to put it on one of the other colour, one rank higher."),
        "home": gettext_lazy("Tap an ace to send it home. Its suit follows, up to the king."),
        "stock": gettext_lazy("Tap the stock for more cards. It comes round again."),
    }

    def setting(self, setting: int) -> str:
        return _("One card") if setting == 1 else _("Three cards")

    def setting_in_full(self, setting: int) -> str:
        return _("One card at a time") if setting == 1 else _("Three cards at a time")

    def lesson_of_setting(self, setting: int | None) -> Mapping[str, str]:
        if setting != 3:
            return {}
        return {"turned": _("Three cards turn at a time. Only the top one can be played, and that frees the next.")}

    def turn(self, position: Position) -> str:
        return super().turn(position) if position["s"] else _("Turn the waste over")

    def aim(self, plan: Plan) -> Claim | None:
        if plan.move == STOCK:
            return next(map(_to_reach, plan.later()), None)
        if claim := _brings_within_reach(plan) or super().aim(plan):
            return claim
        taps_next = plan.line[1:2] == [STOCK] and bool(plan.position["s"])
        if taps_next and plan.move.source == "w" and role_of(plan.move.target) is Role.COLUMN:
            return Claim(gettext_noop("the next tap would cover it"))
        return None


WORDS = KlondikeWords()
