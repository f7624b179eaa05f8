"""TriPeaks in the player's language."""

from collections.abc import Sequence
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common.language import digits
from games.engine import STOCK, Move, Position, legal_moves, make_move
from games.engine.cards import is_down
from games.engine.unseen import unseen_count
from games.render.game_words import GameWords
from games.render.words import card_name

from .rules import PLACES


class TriPeaksWords(GameWords):
    name = gettext_lazy("TriPeaks")
    pitch = gettext_lazy("One up or one down. Clear three peaks in long, quick chains.")
    emblem = "7C 8H 9S"
    lesson = {
        "waste": gettext_lazy("Tap a card one rank above or below the one at the bottom."),
        "stock": gettext_lazy("When no card fits, tap the stock. It goes through only once."),
    }

    def move(self, position: Position, move: Move) -> str:
        return _("Play the %(card)s onto the waste") % {"card": card_name(position[move.source][-1])}

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        turned = [after[place][-1] for place in PLACES if after[place] and after[place] != before[place]]
        return [_("The %(card)s turns up.") % {"card": card_name(card)} for card in turned]

    pointed = move

    def why(self, position: Position, line: Sequence[Move]) -> str:
        if line[0] == STOCK:
            return _("no card fits") if legal_moves(position) == [STOCK] else _("the cards that fit will do more later")
        if (
            len(chain := list(takewhile(lambda move: move != STOCK and not is_down(position[move.source][0]), line)))
            > 1
        ):
            return _("it starts a chain of %(count)s") % {"count": digits(len(chain))}
        turns_up = unseen_count(make_move(position, line[0])) < unseen_count(position)
        return _("it turns up a card") if turns_up else _("it saves a card of the stock")


WORDS = TriPeaksWords()
