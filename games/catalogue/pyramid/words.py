"""Pyramid in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import STOCK, Move, Position
from games.engine.cards import Card
from games.render.game_words import GameWords
from games.render.words import card_name, top_text

from .rules import PLACES, RULES


def _cards(position: Position, move: Move) -> dict[str, str]:
    other = "" if move.target == "h" else card_name(position[move.target][-1])
    return {"card": card_name(position[move.source][-1]), "other": other}


def _freed(before: Position, after: Position) -> list[Card]:
    was_free = RULES.free_cards(before)
    return [card for pile, card in RULES.free_cards(after).items() if pile in PLACES and pile not in was_free]


class PyramidWords(GameWords):
    name = gettext_lazy("Pyramid")
    pitch = gettext_lazy("Take the pyramid apart, in pairs that add up to 13.")
    emblem = "6H KS 7D"
    lesson = {
        "pair": gettext_lazy("Tap two free cards that add up to 13. A jack is 11 and a queen 12."),
        "home": gettext_lazy("A king is 13 by itself. Tap it to send it home."),
        "stock": gettext_lazy("Tap the arrow to turn the stock. It comes round again."),
    }

    def move(self, position: Position, move: Move) -> str:
        text = _("Send the %(card)s home") if move.target == "h" else _("Pair the %(card)s with the %(other)s")
        return text % _cards(position, move)

    def target(self, position: Position, move: Move) -> str:
        return _cards(position, move)["other"] or super().target(position, move)

    def moved(self, position: Position, move: Move) -> str:
        if move.target == "h":
            return super().moved(position, move)
        return _("Paired the %(card)s with the %(other)s.") % _cards(position, move)

    def aftermath(self, before: Position, move: Move, after: Position) -> list[str]:
        said = [_("The %(card)s is free.") % {"card": card_name(card)} for card in _freed(before, after)]
        if move.target == "w":
            said.append(top_text(after, "w"))
        if before["s"] != after["s"]:
            said.append(top_text(after, "s"))
        return said

    pointed = move

    def gain(self, position: Position, move: Move) -> str:
        if move == STOCK:
            return ""
        freed = _freed(position, RULES.apply(position, move))
        if freed[1:]:
            return _("it frees two cards")
        return _("it frees the %(card)s") % {"card": card_name(freed[0])} if freed else ""

    def small_gain(self, position: Position, move: Move) -> str:
        return _("a king needs no partner") if move.target == "h" else _("no other card needs that partner more")


WORDS = PyramidWords()
