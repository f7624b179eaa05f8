"""Klondike in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Move, Position
from games.engine.piles import Role, role_of
from games.render.game_words import GameWords


class KlondikeWords(GameWords):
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
        return _("One card at a time, easier") if setting == 1 else _("Three cards at a time, harder")

    def small_gain(self, position: Position, move: Move) -> str:
        if move.target and move.source == "w" and role_of(move.target) is Role.COLUMN:
            return _("it gives you more to build on")
        return super().small_gain(position, move)


WORDS = KlondikeWords()
