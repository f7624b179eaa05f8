"""Klondike's common mistakes."""

from games.engine import STOCK, Position
from games.engine.cards import Card, face_up
from games.engine.column_themes import HOME_TOO_EARLY, WRONG_OF_TWO, column_taken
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
    if played.reaches(Role.HOME) and any(step.onto == played.card for step in fork.better):
        return None
    wanted = next((step.card for step in fork.better if step.leaves(Role.WASTE)), played.card)
    if wanted != played.card and wanted not in _in_reach(played.after):
        message = gettext_noop("With the %(card)s gone from the waste, a card that you need no longer comes up.")
        return Harm(message, card=played.card)
    if _in_reach(fork.position) - _in_reach(played.after) - {played.card}:
        return Harm(gettext_noop("Taking the %(card)s changes which cards of the stock come up."), card=played.card)
    if played.fills_column:
        return Harm(gettext_noop("It uses up an empty column."))
    message = gettext_noop("It covers the %(card)s with a card that could have waited in the stock.")
    return Harm(message, card=played.onto) if played.reaches(Role.COLUMN) else None


def _stock_forgotten(fork: Fork) -> Harm | None:
    played, last = fork.played, fork.better[-1]
    first = next((step for step in fork.better if not step.is_tap), played)
    if not played.leaves(Role.COLUMN) or not first.leaves(Role.WASTE):
        return None
    sent_home = [step.card for step in fork.better if step.reaches(Role.HOME)]
    if played.reaches(Role.COLUMN) and played.onto in sent_home:
        message = gettext_noop("It covers the %(card)s, which could have gone home with the help of the stock.")
        return Harm(message, card=played.onto)
    if played.fills_column and played.under:
        return Harm(gettext_noop("It uses up an empty column."))
    if last.turns_up and last.move.source != played.move.source:
        message = gettext_noop("With the help of the stock, the card under the %(card)s could have turned up first.")
        return Harm(message, card=last.card)
    if first.reaches(Role.HOME):
        return Harm(gettext_noop("A card from the stock could have gone home first."))
    if first.onto:
        return Harm(gettext_noop("A card from the stock could have gone on the %(card)s first."), card=first.onto)
    return Harm()


THEMES = (
    Theme(
        "wrong-king",
        gettext_noop("The wrong king"),
        gettext_noop("An empty column takes one king. Give it to the king that turns up a card, or lets others move."),
        column_taken,
    ),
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
    HOME_TOO_EARLY,
    Theme(
        "stock-forgotten",
        gettext_noop("Moved before using the stock"),
        gettext_noop("Looking through the stock costs nothing. See what it offers before you move a column."),
        _stock_forgotten,
    ),
)
