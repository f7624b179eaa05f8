"""Spider's common mistakes."""

from games.engine.cards import is_down, suit
from games.engine.column_themes import COLUMN_FILLED, LEFT_FACE_DOWN, WRONG_OF_TWO
from games.engine.errors import gettext_noop
from games.engine.fork import Fork, Step
from games.engine.themes import Harm, Theme

from .rules import RULES


def _dealt_too_soon(fork: Fork) -> Harm | None:
    first = fork.better[0]
    if not fork.played.is_tap or first.is_tap:
        return None
    if first.under and is_down(first.under):
        message = gettext_noop("The deal lands on every column, while moving the %(card)s would have turned up a card.")
        return Harm(message, card=first.card)
    message = gettext_noop("The deal lands on every column, while the %(card)s could still go on the %(other)s.")
    return Harm(message, card=first.card, other=first.onto)


def _splits(step: Step) -> bool:
    return not step.is_tap and step.move.size < RULES.run_size(step.before, step.move.source)


def _mixes(step: Step) -> bool:
    return bool(step.onto) and suit(step.onto) != suit(step.card)


def _run_spoilt(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if _splits(played) and not _splits(first):
        message = gettext_noop("It splits a run, by taking the %(card)s off the %(other)s.")
        return Harm(message, card=played.card, other=played.under)
    if _mixes(played) and not _mixes(first):
        message = gettext_noop("The %(card)s and the %(other)s differ in suit, so they cannot move together.")
        return Harm(message, card=played.card, other=played.onto)
    return None


THEMES = (
    Theme(
        "dealt-too-soon",
        gettext_noop("Dealt with a move still to make"),
        gettext_noop("A deal buries every run. First turn up what you can, and join what you can."),
        _dealt_too_soon,
    ),
    COLUMN_FILLED,
    Theme(
        "run-spoilt",
        gettext_noop("A run split or mixed"),
        gettext_noop("Only a run in one suit moves together. Keep such runs whole, and build in suit when you can."),
        _run_spoilt,
    ),
    LEFT_FACE_DOWN,
    WRONG_OF_TWO,
)
