"""Klondike in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common.language import digits
from games.render.game_words import GameWords


class KlondikeWords(GameWords):
    name = gettext_lazy("Klondike")
    pitch = gettext_lazy("The classic. Build down in red and black, and send every suit home.")
    emblem = "KS QH JC"

    def setting(self, setting: int) -> str:
        return _("Turn %(count)s") % {"count": digits(setting)}


WORDS = KlondikeWords()
