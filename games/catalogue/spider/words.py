"""Spider in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.common.language import digits
from games.engine import Move, Position
from games.render.game_words import GameWords
from games.render.words import top_text

from .rules import COLUMNS, HOMES


class SpiderWords(GameWords):
    name = gettext_lazy("Spider")
    pitch = gettext_lazy("Two packs, ten columns. Build eight whole suits from king to ace.")
    emblem = "9S 8S 7S"

    def setting(self, setting: int) -> str:
        return ngettext("%(count)s suit", "%(count)s suits", setting) % {"count": digits(setting)}

    def stock(self, position: Position) -> str:
        return _("stock, deals left: %(count)s") % {"count": digits(-(-len(position["s"]) // len(COLUMNS)))}

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        if all(before[home] == after[home] for home in HOMES):
            return []
        return [_("A suit is complete."), *([top_text(after, move.target)] if move.target else [])]


WORDS = SpiderWords()
