"""TriPeaks in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Move, Position
from games.render.game_words import GameWords
from games.render.words import card_name

from .rules import PLACES


class TriPeaksWords(GameWords):
    name = gettext_lazy("TriPeaks")
    pitch = gettext_lazy("One up or one down. Clear three peaks in long, quick chains.")
    emblem = "7C 8H 9S"

    def move(self, position: Position, move: Move) -> str:
        return _("Play the %(card)s onto the waste") % {"card": card_name(position[move.source][-1])}

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        turned = [after[place][-1] for place in PLACES if after[place] and after[place] != before[place]]
        return [_("The %(card)s turns up.") % {"card": card_name(card)} for card in turned]


WORDS = TriPeaksWords()
