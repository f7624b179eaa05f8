"""Spider in the player's language."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.common.language import digits
from games.engine import STOCK, Move, Position
from games.engine.cards import KING
from games.render.game_words import GameWords
from games.render.words import top_text

from .rules import COLUMNS, HOMES, RULES


class SpiderWords(GameWords):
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

    def setting_in_full(self, setting: int) -> str:
        return {1: _("One suit, easier"), 2: _("Two suits, harder"), 4: _("Four suits, hardest")}[setting]

    def tally(self, position: Position) -> str:
        return digits(f"{sum(bool(position[home]) for home in HOMES)}/{len(HOMES)}")

    def stock(self, position: Position) -> str:
        return _("stock, deals left: %(count)s") % {"count": digits(-(-len(position["s"]) // len(COLUMNS)))}

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        if all(before[home] == after[home] for home in HOMES):
            return []
        return [_("A suit is complete."), *([top_text(after, move.target)] if move.target else [])]

    def gain(self, position: Position, move: Move) -> str:
        if move == STOCK:
            return ""
        onto, card = position[move.target], position[move.source][-move.size]
        in_suit = bool(onto) and card in RULES.run_takes(onto[-1])
        if in_suit and RULES.run_size(position, move.target) + move.size == KING:
            return _("it completes a suit")
        whole = move.size == RULES.run_size(position, move.source)
        return super().gain(position, move) or (_("it joins a run in suit") if in_suit and whole else "")

    def why(self, position: Position, line: Sequence[Move]) -> str:
        if line[0] != STOCK and not position[line[0].target] and STOCK in line[1:2]:
            return _("every column needs a card before the next deal")
        return super().why(position, line)


WORDS = SpiderWords()
