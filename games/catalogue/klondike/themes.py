"""Klondike's common mistakes."""

from games.engine import STOCK, Position
from games.engine.cards import Card, face_up
from games.engine.column_themes import HOME_TOO_EARLY, LEFT_FACE_DOWN, WRONG_OF_TWO, column_taken
from games.engine.errors import gettext_noop
from games.engine.fork import Fork
from games.engine.piles import Role
from games.engine.themes import Harm, Theme

from .rules import RULES


def _in_reach(position: Position) -> set[Card]:
    """The cards that taps alone bring to the top of the waste."""
    tops: set[Card] = set()
    for _ in range(2 * (len(position["s"]) + len(position["w"]) + 1)):
        tops.update(map(face_up, position["w"][-1:]))
        position = RULES.apply(position, STOCK)
    return tops


def _stock_too_soon(fork: Fork) -> Harm | None:
    played = fork.played
    if not played.leaves(Role.WASTE) or fork.better[0].leaves(Role.WASTE):
        return None
    wanted = next((step.card for step in fork.better if step.leaves(Role.WASTE)), played.card)
    if wanted != played.card and wanted not in _in_reach(played.after):
        message = gettext_noop("With the %(card)s gone from the waste, a card that you need no longer comes up.")
        return Harm(message, card=played.card)
    if _in_reach(fork.position) - _in_reach(played.after) - {played.card}:
        return Harm(gettext_noop("Taking the %(card)s changes which cards of the stock come up."), card=played.card)
    if played.reaches(Role.COLUMN) and played.onto:
        message = gettext_noop("The %(card)s covers the %(other)s, and could have waited in the stock.")
        return Harm(message, card=played.card, other=played.onto)
    return Harm()


THEMES = (
    Theme(
        "wrong-king",
        gettext_noop("The wrong king"),
        gettext_noop("An empty column takes one king. Give it to the king that turns up a card, or lets others move."),
        column_taken,
    ),
    HOME_TOO_EARLY,
    WRONG_OF_TWO,
    Theme(
        "stock-too-soon",
        gettext_noop("Taken from the stock too soon"),
        gettext_noop(
            "The stock comes round, so leave a card there until it helps. "
            "When you turn three, each card that you take changes which others come up."
        ),
        _stock_too_soon,
    ),
    LEFT_FACE_DOWN,
)
