"""Pyramid in the player's language."""

from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import STOCK, Move, Position
from games.engine.cards import KING, rank
from games.engine.errors import gettext_noop
from games.render.claims import Claim, Later, Plan, Spot, spot_at
from games.render.game_words import GameWords
from games.render.words import card_name, top_text

from .rules import COVERS, PLACES, RULES


def _cards(position: Position, move: Move) -> dict[str, str]:
    other = "" if move.target == "h" else card_name(position[move.target][-1])
    return {"card": card_name(position[move.source][-1]), "other": other}


def _freed(before: Position, after: Position) -> list[Spot]:
    was_free = RULES.free_cards(before)
    return [spot_at(after, pile) for pile in RULES.free_cards(after) if pile in PLACES and pile not in was_free]


@cache
def _lying_on(place: str) -> frozenset[str]:
    """The places that must be cleared before this one is free."""
    return frozenset(each for cover in COVERS.get(place, ()) for each in (cover, *_lying_on(cover)))


def _stranded(position: Position) -> list[str]:
    """The places whose every partner has gone, or lies on them or under them, and so is never free with them."""
    spare = {rank(card) for card in position["s"] + position["w"]} | {0}  # a king needs none
    ranks = {place: rank(position[place][0]) for place in PLACES if position[place]}

    def can_pair(one: str, other: str) -> bool:
        return ranks[one] + ranks[other] == KING and one not in _lying_on(other) and other not in _lying_on(one)

    return [one for one in ranks if KING - ranks[one] not in spare and not any(can_pair(one, each) for each in ranks)]


def _to_reach(later: Later) -> Claim | None:
    """What the turns of the stock bring up. A card is named only if it has been seen."""
    move = later.move
    if move.source in PLACES and move.target in (*PLACES, "h"):
        return None
    card, other = (later.onto, later.card) if move.source in PLACES else (later.card, later.onto)
    if move.target == "h":
        named = gettext_noop("to reach the %(card)s, which goes home")
        return Claim(named if card else gettext_noop("to reach a card that goes home"), card, is_aim=True)
    if card and other:
        return Claim(gettext_noop("to pair the %(card)s with the %(other)s"), card, other, is_aim=True)
    if card or other:
        return Claim(gettext_noop("to reach a partner for the %(card)s"), card or other, is_aim=True)
    return Claim(gettext_noop("to reach a pair in the stock"), is_aim=True)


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
        said = [_("The %(card)s is free.") % {"card": card_name(spot.card)} for spot in _freed(before, after)]
        if move.target == "w":
            said.append(top_text(after, "w"))
        if before["s"] != after["s"]:
            said.append(top_text(after, "s"))
        return said

    pointed = move

    def turn(self, position: Position) -> str:
        """A tap on the stock itself chooses its card."""
        return _("Tap the arrow")

    def result(self, position: Position, move: Move) -> Claim | None:
        freed = _freed(position, RULES.apply(position, move))
        if len(freed) > 2:
            return Claim(gettext_noop("it frees %(count)s cards"), number=len(freed), also_lit=tuple(freed))
        if len(freed) == 2:
            return Claim(gettext_noop("it frees the %(card)s and the %(other)s"), freed[0], freed[1])
        return Claim(gettext_noop("it frees the %(card)s"), freed[0]) if freed else None

    def aim(self, plan: Plan) -> Claim | None:
        return next(map(_to_reach, plan.later()), None) if plan.move == STOCK else None

    def small_result(self, position: Position, move: Move) -> Claim | None:
        if move.target == "h":
            return Claim(gettext_noop("a king needs no partner"))
        for place, covers in COVERS.items():
            left = [cover for cover in covers if position[cover] and cover not in (move.source, move.target)]
            if position[place] and len(left) == 1 and {move.source, move.target} & set(covers):
                message = gettext_noop("it leaves only the %(other)s on the %(card)s")
                return Claim(message, spot_at(position, place), spot_at(position, left[0]))
        return None

    def harm(self, position: Position, move: Move) -> Claim | None:
        if stranded := [place for place in _stranded(RULES.apply(position, move)) if place not in _stranded(position)]:
            message = gettext_noop("the %(card)s would have no partner that it can reach")
            return Claim(message, spot_at(position, stranded[0]))
        return None


WORDS = PyramidWords()
