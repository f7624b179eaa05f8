"""Accordion in the player's language."""

from django.utils.translation import gettext_lazy, ngettext

from accounts.common.language import digits
from games.render.game_words import GameWords


class AccordionWords(GameWords):
    name = gettext_lazy("Accordion")
    pitch = gettext_lazy("Squeeze a row of cards into as few piles as you can.")
    emblem = "4H 4C JC"
    best_score = gettext_lazy("Fewest piles")
    about_scores_on_boards = gettext_lazy("Below the winners come games ended with an empty stock, fewest piles first.")
    about_scores_on_ending = gettext_lazy("If the stock is empty, the number of piles is your score.")

    def score(self, score: int) -> str:
        return ngettext("%(count)s pile", "%(count)s piles", score) % {"count": digits(score)}


WORDS = AccordionWords()
