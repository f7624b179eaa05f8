"""Aces Up's common mistakes."""

from games.engine import Position
from games.engine.cards import ACE, Card, rank
from games.engine.errors import gettext_noop
from games.engine.fork import Fork, Step, empty_piles
from games.engine.piles import Role
from games.engine.themes import Harm, Theme

from .rules import beaters, height, tops_of


def _beaten(position: Position) -> dict[Card, Card]:
    """The cards that can go home, each with the highest that beats it."""
    tops = tops_of(position).values()
    return {card: max(higher, key=height) for card in tops if (higher := beaters(card).intersection(tops))}


def _uses_column(step: Step) -> bool:
    return step.fills_column and bool(step.under)


def _dealt_too_soon(fork: Fork) -> Harm | None:
    if not fork.played.is_tap or not (beaten := _beaten(fork.position)):
        return None
    card = fork.better[0].card if fork.better[0].card in beaten else next(iter(beaten))
    message = gettext_noop("The deal covers the %(card)s, which the %(other)s would have sent home.")
    return Harm(message, card=card, other=beaten[card])


def _column_unused(fork: Fork) -> Harm | None:
    first = fork.better[0]
    if not (fork.played.is_tap and _uses_column(first)):
        return None
    message = gettext_noop("The deal fills the empty column, and the %(card)s stays on the %(other)s.")
    return Harm(message, card=first.card, other=first.under)


def _column_filled(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _uses_column(played) or not first.reaches(Role.HOME):
        return None
    return Harm(gettext_noop("It uses up an empty column while the %(card)s can still go home."), card=first.card)


def _is_wrong_card(fork: Fork) -> bool:
    return _uses_column(fork.played) and _uses_column(fork.better[0]) and fork.played.card != fork.better[0].card


def _ace_in_the_way(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _is_wrong_card(fork) or rank(first.card) != ACE or rank(played.card) == ACE:
        return None
    message = gettext_noop("The %(card)s stays on the %(other)s, and only an empty column can get it off.")
    return Harm(message, card=first.card, other=first.under)


def _wrong_card(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _is_wrong_card(fork):
        return None
    beaten = [card for card in _beaten(first.after) if card != first.card]
    if beaten and not _beaten(played.after):
        message = gettext_noop("No card can go home after it. Moving the %(card)s would have let the %(other)s go.")
        return Harm(message, card=first.card, other=beaten[0])
    if empty_piles(played.after, Role.COLUMN):
        return Harm()
    message = gettext_noop("It fills the last empty column, and the %(card)s stays on the %(other)s.")
    return Harm(message, card=first.card, other=first.under)


THEMES = (
    Theme(
        "dealt-too-soon",
        gettext_noop("Dealt with a card still to go"),
        gettext_noop("A deal covers all four columns. First compare the top cards, and send home all that you can."),
        _dealt_too_soon,
    ),
    Theme(
        "column-unused",
        gettext_noop("An empty column left unused"),
        gettext_noop("A deal fills an empty column for nothing. Move a card there first, and free the one under it."),
        _column_unused,
    ),
    Theme(
        "column-filled",
        gettext_noop("A column filled too soon"),
        gettext_noop("Send cards home before you fill an empty column. What they uncover may need it more."),
        _column_filled,
    ),
    Theme(
        "ace-in-the-way",
        gettext_noop("An ace left in the way"),
        gettext_noop("An ace never goes home, so the cards under it are stuck until it gets an empty column."),
        _ace_in_the_way,
    ),
    Theme(
        "wrong-card",
        gettext_noop("The wrong card for the empty column"),
        gettext_noop("Look at what each move would uncover. The best one lets more cards go home."),
        _wrong_card,
    ),
)
