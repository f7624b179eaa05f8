"""Spider's common mistakes."""

from games.engine.cards import suit
from games.engine.column_themes import COLUMN_FILLED, WRONG_OF_TWO
from games.engine.errors import gettext_noop
from games.engine.fork import Fork, Step
from games.engine.themes import Harm, Theme

from .rules import RULES


def _dealt_too_soon(fork: Fork) -> Harm | None:
    first, last = fork.better[0], fork.better[-1]
    if not fork.played.is_tap or first.is_tap:
        return None
    if last.turns_up:
        message = gettext_noop(
            "The deal lands on every column, while the card under the %(card)s could still be turned up."
        )
        return Harm(message, card=last.card)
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


def _left_face_down(fork: Fork) -> Harm | None:
    last = fork.better[-1]
    if fork.played.is_tap or fork.played.shows or not last.turns_up:
        return None
    return Harm(gettext_noop("It turns up nothing, and leaves a card face down under the %(card)s."), card=last.card)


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
    Theme(
        "left-face-down",
        gettext_noop("A card left face down"),
        gettext_noop(
            "Every face-down card has to be turned up. Look for a move that turns one before you make another."
        ),
        _left_face_down,
    ),
    WRONG_OF_TWO,
)
