"""Klondike in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common.language import digits
from games.engine import Move, Position
from games.engine.piles import Role, role_of
from games.render.game_words import GameWords


class KlondikeWords(GameWords):
    name = gettext_lazy("Klondike")
    pitch = gettext_lazy("The classic. Build down in red and black, and send every suit home.")
    emblem = "KS QH JC"

    def setting(self, setting: int) -> str:
        return _("Turn %(count)s") % {"count": digits(setting)}

    def small_gain(self, position: Position, move: Move) -> str:
        if move.target and move.source == "w" and role_of(move.target) is Role.COLUMN:
            return _("it gives you more to build on")
        return super().small_gain(position, move)


WORDS = KlondikeWords()
