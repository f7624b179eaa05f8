"""Accordion in the player's language."""

from django.utils.translation import gettext_lazy, ngettext

from common.language import digits
from games.engine import STOCK, Move, Position
from games.engine.errors import gettext_noop
from games.engine.piles import Role
from games.render.claims import Claim, Plan, spot_at
from games.render.game_words import GameWords


class AccordionWords(GameWords):
    name = gettext_lazy("Accordion")
    pitch = gettext_lazy("Squeeze a row of cards into as few piles as you can.")
    emblem = "4H 4C JC"
    lesson = {
        "row": gettext_lazy("Tap a pile to jump 1 or 3 places left, onto the same suit or rank."),
        "stock": gettext_lazy("Tap the stock to add a card. End with as few piles as you can."),
    }
    tally_name = gettext_lazy("Piles")
    best_score = gettext_lazy("Fewest piles")
    about_scores_on_boards = gettext_lazy("Below the winners come games ended with an empty stock, fewest piles first.")
    about_scores_on_ending = gettext_lazy("If the stock is empty, the number of piles is your score.")

    def score(self, score: int) -> str:
        return ngettext("%(count)s pile", "%(count)s piles", score) % {"count": digits(score)}

    def tally(self, position: Position) -> str:
        return digits(len(position.having(Role.ROW)))

    def result(self, position: Position, move: Move) -> Claim | None:
        return Claim(gettext_noop("dealing closes no jump, and shows what is to come")) if move == STOCK else None

    def aim(self, plan: Plan) -> Claim | None:
        if not (following := next(plan.later(), None)):
            return None
        if following.card == spot_at(plan.position, plan.move.source):
            return Claim(gettext_noop("it can then jump again, onto the %(card)s"), following.onto)
        if not (prepared := plan.prepared()):
            return None
        if (later := prepared[0]).is_next:
            message = gettext_noop("so that the %(card)s can jump onto the %(other)s")
        else:
            message = gettext_noop("so that the %(card)s can soon jump onto the %(other)s")
        return Claim(message, later.card, later.onto, is_aim=True)


WORDS = AccordionWords()
