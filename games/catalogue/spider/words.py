"""Spider in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common.language import digits
from games.engine import STOCK, Move, Position, legal_moves
from games.engine.cards import ACE, KING, rank
from games.engine.errors import gettext_noop
from games.render.claims import Claim, Later, Plan
from games.render.column_words import ColumnWords, aim_at
from games.render.words import top_text

from .rules import COLUMNS, HOMES, RULES

_TO_COMPLETE = (
    gettext_noop("so that the %(card)s can move and complete a suit"),
    gettext_noop("so that the %(card)s can soon move and complete a suit"),
)
_TO_JOIN = (
    gettext_noop("so that the %(card)s can join the %(other)s"),
    gettext_noop("so that the %(card)s can soon join the %(other)s"),
)


def _in_suit(position: Position, move: Move) -> bool:
    onto = position[move.target] if move != STOCK else ()
    return bool(onto) and position[move.source][-move.size] in RULES.run_takes(onto[-1])


def _joins(position: Position, move: Move) -> bool:
    """It breaks no run to do so."""
    return _in_suit(position, move) and move.size == RULES.run_size(position, move.source)


def _completes(position: Position, move: Move) -> bool:
    if not _in_suit(position, move) or rank(position[move.source][-1]) != ACE:
        return False
    return RULES.run_size(position, move.target) + move.size == KING


def _fills(position: Position, move: Move) -> bool:
    return not position[move.target] and move.size < len(position[move.source])


class SpiderWords(ColumnWords):
    name = gettext_lazy("Spider")
    pitch = gettext_lazy("Two packs, ten columns. Build eight whole suits from king to ace.")
    emblem = "9S 8S 7S"
    lesson = {
        "column": gettext_lazy("Tap a card to put it on one a rank higher. King to ace in a suit goes home."),
        "stock": gettext_lazy("When no move helps, tap the stock for a card on every column."),
    }
    tally_name = gettext_lazy("Suits")

    def setting(self, setting: int) -> str:
        return ngettext("%(count)s suit", "%(count)s suits", setting) % {"count": digits(setting)}

    def tally(self, position: Position) -> str:
        return digits(f"{sum(bool(position[home]) for home in HOMES)}/{len(HOMES)}")

    def stock(self, position: Position) -> str:
        return _("stock, deals left: %(count)s") % {"count": digits(-(-len(position["s"]) // len(COLUMNS)))}

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        if all(before[home] == after[home] for home in HOMES):
            return []
        return [_("A suit is complete."), *([top_text(after, move.target)] if move.target else [])]

    def result(self, position: Position, move: Move) -> Claim | None:
        if _completes(position, move):
            return Claim(gettext_noop("it completes a suit"))
        if claim := super().result(position, move):
            return claim
        return Claim(gettext_noop("it joins a run in suit")) if _joins(position, move) else None

    def aim(self, plan: Plan) -> Claim | None:
        fills = zip(plan.positions, plan.line[:-1], strict=False)
        if plan.line[1:] and plan.line[-1] == STOCK and all(_fills(*each) for each in fills):
            return Claim(gettext_noop("every column needs a card before the next deal"))
        return super().aim(plan)

    def chief_aim(self, later: Later) -> Claim | None:
        return aim_at(later, _TO_COMPLETE) if _completes(later.before, later.move) else super().chief_aim(later)

    def lesser_aim(self, later: Later) -> Claim | None:
        joins = later.onto and _joins(later.before, later.move)
        return aim_at(later, _TO_JOIN) if joins else super().lesser_aim(later)

    def small_result(self, position: Position, move: Move) -> Claim | None:
        if move != STOCK:
            return super().small_result(position, move)
        if any(self.result(position, each) for each in legal_moves(position)):
            return None
        return Claim(gettext_noop("no single move turns up a card or joins a run in suit"))


WORDS = SpiderWords()
