"""It borrows the words of games that have been translated."""

from django.utils.translation import gettext_lazy, ngettext

from common.language import digits
from games.render.game_words import GameWords


class GolfWords(GameWords):
    name = "गल्फ"
    pitch = gettext_lazy("One up or one down. Clear three peaks in long, quick chains.")
    emblem = "7C 8H 7S"
    lesson = {
        "waste": gettext_lazy("Tap a card one rank above or below the one at the bottom."),
        "stock": gettext_lazy("When no card fits, tap the stock. It goes through only once."),
    }
    best_score = gettext_lazy("Fewest cards")
    about_scores_on_boards = gettext_lazy("Below the winners come games ended with an empty stock, fewest cards first.")
    about_scores_on_ending = gettext_lazy("If the stock is empty, the number of cards left is your score.")

    def score(self, score):
        return ngettext("%(count)s card", "%(count)s cards", score) % {"count": digits(score)}


WORDS = GolfWords()
