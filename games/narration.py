"""What has just happened on the table, in words, for a player who cannot see it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from .engine import STOCK, UNDO, Move, Position
from .words import card_name, pile_name


class Step(NamedTuple):
    before: Position
    action: Move | str
    after: Position


def narrate(step: Step) -> str:
    before, move, after = step
    if not isinstance(move, Move):
        return _("Move taken back.") if move == UNDO else ""
    if move == STOCK and len(after["s"]) > len(before["s"]):
        return _("The waste is turned over.")
    if move == STOCK:
        said = [_shows(after, pile) for pile in after.piles if pile[0] in "wtp" and _changed(step, pile)]
    else:
        values = {"card": card_name(before[move.source][-move.size]), "target": pile_name(move.target)}
        said = [_("Moved the %(card)s to %(target)s.") % values]
        if move.source[0] in "tw":
            said.append(_shows(after, move.source))
    if before.variant.game == "spider" and any(_changed(step, home) for home in after.named("h")):
        said.append(_("A suit is complete."))
        if move.target:
            said.append(_shows(after, move.target))
    return " ".join(said)


def _changed(step: Step, pile: str) -> bool:
    return step.before.piles.get(pile) != step.after[pile]


def _shows(position: Position, pile: str) -> str:
    if cards := position[pile]:
        said = _("%(pile)s shows the %(card)s.") % {"pile": pile_name(pile), "card": card_name(cards[-1])}
    else:
        said = _("%(pile)s is empty.") % {"pile": pile_name(pile)}
    return said[0].upper() + said[1:]
