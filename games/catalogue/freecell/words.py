"""FreeCell in the player's language."""

from django.utils.translation import gettext_lazy

from games.render.column_words import ColumnWords


class FreeCellWords(ColumnWords):
    name = gettext_lazy("FreeCell")
    pitch = gettext_lazy("Every card face up, and four cells to think with.")
    emblem = "AC AD AH"
    lesson = {
        "column": gettext_lazy("Tap a card to put it on one of the other colour, one rank higher."),
        "home": gettext_lazy("Tap an ace to send it home. Its suit follows, up to the king."),
        "cell": gettext_lazy("A cell holds any one card. Tap a card that is in the way."),
    }
    about_numbered_deals = gettext_lazy("From 1 to 1,000,000, the same as in Microsoft’s FreeCell.")


WORDS = FreeCellWords()
