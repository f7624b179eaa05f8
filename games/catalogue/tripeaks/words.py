"""TriPeaks in the player's language."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.language import digits
from games.engine import STOCK, Card, Move, Position, legal_moves, make_move
from games.engine.errors import gettext_noop
from games.engine.unseen import unseen_count
from games.render.claims import Claim, Plan
from games.render.game_words import GameWords
from games.render.words import card_name

from .chains import chains_of
from .rules import PLACES


class TriPeaksWords(GameWords):
    name = gettext_lazy("TriPeaks")
    pitch = gettext_lazy("One up or one down. Clear three peaks in long, quick chains.")
    emblem = "7C 8H 9S"
    lesson = {
        "waste": gettext_lazy("Tap a card one rank above or below the one at the bottom."),
        "stock": gettext_lazy("When no card fits, tap the stock. It goes through only once."),
    }
    tally_name, best_tally_name = gettext_lazy("Chain"), gettext_lazy("Longest chain")

    def tally_of_deal(self, position: Position, deck: Sequence[Card]) -> str:
        return digits(chains_of(position, deck)[-1])

    def move(self, position: Position, move: Move) -> str:
        return _("Play the %(card)s onto the waste") % {"card": card_name(position[move.source][-1])}

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        turned = [after[place][-1] for place in PLACES if after[place] and after[place] != before[place]]
        return [_("The %(card)s turns up.") % {"card": card_name(card)} for card in turned]

    pointed = move

    def result(self, position: Position, move: Move) -> Claim | None:
        if move == STOCK:
            return Claim(gettext_noop("no card fits")) if legal_moves(position) == [STOCK] else None
        turned = unseen_count(position) - unseen_count(make_move(position, move))
        if turned > 1:
            return Claim(gettext_noop("it turns up two cards"))
        return Claim(gettext_noop("it turns up a card")) if turned else None

    def aim(self, plan: Plan) -> Claim | None:
        chain = list(plan.later())
        if not chain:
            return None
        cards = tuple(later.card for later in chain if later.card)
        if chain[1:]:
            return Claim(gettext_noop("it starts a chain of %(count)s"), number=len(chain) + 1, also_lit=cards)
        if self.result(chain[0].before, chain[0].move):
            return Claim(gettext_noop("so that the %(card)s can follow and turn up a card"), cards[0], is_aim=True)
        return Claim(gettext_noop("so that the %(card)s can follow"), cards[0], is_aim=True)

    def small_result(self, position: Position, move: Move) -> Claim | None:
        if move != STOCK and legal_moves(position) in ([move], [move, STOCK]):
            return Claim(gettext_noop("it is the only card that fits"))
        return None


WORDS = TriPeaksWords()
