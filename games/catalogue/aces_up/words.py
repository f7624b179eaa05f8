"""Aces Up in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.common.language import digits
from games.engine import Move, Position
from games.engine.cards import ACE, rank
from games.render.game_words import GameWords
from games.render.words import card_name

from .rules import COLUMNS, beaters, height, tops_of


class AcesUpWords(GameWords):
    name = gettext_lazy("Aces Up")
    pitch = gettext_lazy("High cards knock out low ones, until only the four aces are left.")
    emblem = "5H AS AH"
    lesson = {
        "home": gettext_lazy("When two top cards share a suit, tap the lower. Aces are high."),
        "stock": gettext_lazy("Tap the stock for four more. Win by leaving only the aces."),
        "column": gettext_lazy("Tap a card to move it to an empty column."),
    }
    tally_name = gettext_lazy("Cards")
    best_score = gettext_lazy("Fewest cards")
    about_scores_on_boards = gettext_lazy("Below the winners come games ended with an empty stock, fewest cards first.")
    about_scores_on_ending = gettext_lazy("If the stock is empty, the number of cards left is your score.")

    def score(self, score: int) -> str:
        return ngettext("%(count)s card", "%(count)s cards", score) % {"count": digits(score)}

    def tally(self, position: Position) -> str:
        return digits(sum(len(position[column]) for column in COLUMNS))

    def gain(self, position: Position, move: Move) -> str:
        if move.target == "h":
            high = max(beaters(position[move.source][-1]).intersection(tops_of(position).values()), key=height)
            return _("the %(card)s beats it") % {"card": card_name(high)}
        if move.target and rank(position[move.source][-1]) == ACE and position[move.source][1:]:
            return _("an ace blocks every card under it")
        return ""


WORDS = AcesUpWords()
