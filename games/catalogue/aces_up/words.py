"""Aces Up in the player's language."""

from django.utils.translation import gettext_lazy, ngettext

from common.language import digits
from games.engine import STOCK, Move, Position, make_move
from games.engine.cards import ACE, rank
from games.engine.errors import gettext_noop
from games.render.claims import Claim, Plan, Spot, spot_at
from games.render.game_words import GameWords

from .rules import COLUMNS, beaters, height, tops_of


def _beater(position: Position, column: str) -> Spot | None:
    """The highest top card that beats this column's."""
    higher = [
        spot_at(position, each) for each, top in tops_of(position).items() if top in beaters(position[column][-1])
    ]
    return max(higher, key=lambda spot: height(spot.card), default=None)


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

    def result(self, position: Position, move: Move) -> Claim | None:
        if move.target == "h":
            return Claim(gettext_noop("the %(card)s beats it"), _beater(position, move.source))
        if move == STOCK or len(position[move.source]) == 1:
            return None
        after, under = make_move(position, move), spot_at(position, move.source, 2)
        if high := _beater(after, move.source):
            other = spot_at(position, move.source if high.pile == move.target else high.pile)
            return Claim(gettext_noop("it uncovers the %(card)s, which the %(other)s beats"), under, other)
        for column, top in tops_of(after).items():
            if under.card in beaters(top):
                other = spot_at(position, move.source if column == move.target else column)
                return Claim(gettext_noop("it uncovers the %(card)s, which beats the %(other)s"), under, other)
        return None

    def aim(self, plan: Plan) -> Claim | None:
        if plan.move == STOCK or len(plan.position[plan.move.source]) == 1:
            return None
        homeward = (later for later in plan.prepared() if later.move.target == "h")
        message = gettext_noop("so that the %(card)s can soon go home")
        return next((Claim(message, later.card, is_aim=True) for later in homeward), None)

    def small_result(self, position: Position, move: Move) -> Claim | None:
        if move == STOCK:
            stuck = not any(_beater(position, column) for column in tops_of(position))
            return Claim(gettext_noop("no card can go home")) if stuck else None
        if move.target == "h":
            return None
        if len(cards := position[move.source]) == 1:
            return Claim(gettext_noop("it changes which card is dealt onto it")) if position["s"] else None
        if rank(cards[-1]) == ACE:
            return Claim(gettext_noop("an ace blocks every card under it"))
        return Claim(gettext_noop("it uncovers the %(card)s"), spot_at(position, move.source, 2))


WORDS = AcesUpWords()
