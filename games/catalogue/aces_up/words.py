"""Aces Up in the player's language."""

from django.utils.translation import gettext_lazy, ngettext

from accounts.common.language import digits
from games.render.game_words import GameWords


class AcesUpWords(GameWords):
    name = gettext_lazy("Aces Up")
    pitch = gettext_lazy("High cards knock out low ones, until only the four aces are left.")
    emblem = "5H AS AH"
    best_score = gettext_lazy("Fewest cards")
    about_scores_on_boards = gettext_lazy("Below the winners come games ended with an empty stock, fewest cards first.")
    about_scores_on_ending = gettext_lazy("If the stock is empty, the number of cards left is your score.")

    def score(self, score: int) -> str:
        return ngettext("%(count)s card", "%(count)s cards", score) % {"count": digits(score)}


WORDS = AcesUpWords()
