"""Accordion in the player's language."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.common.language import digits
from games.engine import STOCK, Move, Position, legal_moves, make_move
from games.engine.cards import rank
from games.engine.piles import Role
from games.render.game_words import GameWords
from games.render.words import card_name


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

    def why(self, position: Position, line: Sequence[Move]) -> str:
        if (move := line[0]) == STOCK:
            return _("dealing closes no jump, and shows what is to come")
        row = position.having(Role.ROW)
        card, last, after = position[move.source][-1], position[row[-1]][-1], make_move(position, move)
        if len(row) == 2:
            return _("it leaves one pile")
        if line[1:] and line[1] != STOCK:
            jumper = after[line[1].source][-1]
            if not any(position[each.source][-1] == jumper for each in legal_moves(position) if each != STOCK):
                return _("it lets the %(card)s jump next") % {"card": card_name(jumper)}
        if rank(card) == rank(last):
            return _("it keeps one rank near the right end, to sweep up last")
        return _("the %(card)s is not needed any more") % {"card": card_name(position[move.target][-1])}


WORDS = AccordionWords()
