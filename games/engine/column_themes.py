"""The themes that games share in which runs move between columns."""

from itertools import pairwise

from .cards import ACE, Card, is_down, rank
from .errors import gettext_noop
from .fork import Fork, Step, empty_piles
from .piles import Role
from .position import Position
from .themes import Harm, Theme


def _without_a_place(position: Position, top: Card) -> set[Card]:
    """The cards that could be built on this one, and are neither home nor built on another. No ace needs a column."""
    columns, takes = position.having(Role.COLUMN), position.variant.rules.takes
    placed = {card for home in position.having(Role.HOME) for card in position[home]}
    for column in columns:
        placed |= {card for under, card in pairwise(position[column]) if _is_built(position, card, under)}
    return {card for card in takes(columns[0], top) - placed if rank(card) != ACE}


def _is_built(position: Position, card: Card, under: Card) -> bool:
    return not is_down(under) and card in position.variant.rules.takes(position.having(Role.COLUMN)[0], under)


def _home_too_early(fork: Fork) -> Harm | None:
    played = fork.played
    if not played.reaches(Role.HOME):
        return None
    wanted = {step.card for step in fork.better if step.reaches(Role.COLUMN) and step.onto == played.card}
    if not any(step.card == played.card and step.reaches(Role.HOME) for step in fork.better):
        wanted = wanted or _without_a_place(fork.position, played.card)
    if seen := wanted & fork.in_sight:
        message = gettext_noop("While it is home, the %(card)s cannot be built on it.")
        return Harm(message, card=min(seen))
    message = gettext_noop("While it is home, a card that is still face down cannot be built on it.")
    return Harm(message) if wanted else None


def _rival(fork: Fork) -> Step | None:
    """The better line's move of another card to the place that was taken."""
    played = fork.played
    for step in fork.better:
        if played.onto and (step.move.target, step.onto) == (played.move.target, played.onto):
            return None if (step.card, step.move.source) == (played.card, played.move.source) else step
    return None


def place_taken(fork: Fork) -> Harm | None:
    played = fork.played
    if not played.reaches(Role.COLUMN) or not (rival := _rival(fork)):
        return None
    if rival.card == played.card:
        message = gettext_noop("It takes the place on the %(other)s, where another %(card)s could have gone.")
    elif rival.card in fork.in_sight:
        message = gettext_noop("It takes the place on the %(other)s, where the %(card)s could have gone.")
    else:
        message = gettext_noop("It takes the place on the %(other)s, where a card from the stock could have gone.")
        return Harm(message, other=played.onto)
    return Harm(message, card=rival.card, other=played.onto)


def column_taken(fork: Fork) -> Harm | None:
    """The last empty column is filled, and the better line puts another card there."""
    played = fork.played
    rival = next((step for step in fork.better if step.fills_column), None)
    if not played.fills_column or empty_piles(played.after, Role.COLUMN) or not rival or rival.card == played.card:
        return None
    if rival.card not in fork.in_sight:
        return Harm(gettext_noop("It fills the last empty column, which a card from the stock could have used."))
    return Harm(gettext_noop("It fills the last empty column, which the %(card)s could have used."), card=rival.card)


def _wrong_of_two(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if harm := place_taken(fork):
        return harm
    same_run = (first.move.source, first.move.size) == (played.move.source, played.move.size)
    if not (same_run and all(step.reaches(Role.COLUMN) and step.onto for step in (played, first))):
        return None
    if first.onto == played.onto:
        return Harm()
    message = gettext_noop("It covers the %(card)s, and could have covered the %(other)s instead.")
    return Harm(message, card=played.onto, other=first.onto)


def _column_filled(fork: Fork) -> Harm | None:
    played, before = fork.played, empty_piles(fork.position, Role.COLUMN)
    left = empty_piles(played.after, Role.COLUMN)
    if left >= before or empty_piles(fork.better[0].after, Role.COLUMN) < before:
        return None
    if left:
        return Harm(gettext_noop("It uses up an empty column."))
    return column_taken(fork) or Harm(gettext_noop("It uses up the last empty column."))


HOME_TOO_EARLY = Theme(
    "home-too-early",
    gettext_noop("Sent home too early"),
    gettext_noop(
        "A card at home is no help to the columns. Keep it while a card of the other colour, one rank lower, "
        "still needs a place."
    ),
    _home_too_early,
)
WRONG_OF_TWO = Theme(
    "wrong-of-two",
    gettext_noop("The wrong one of two"),
    gettext_noop("When two cards fit one place, or one card fits two, look at what each move frees and covers."),
    _wrong_of_two,
)
COLUMN_FILLED = Theme(
    "column-filled",
    gettext_noop("A column filled too soon"),
    gettext_noop("An empty column takes any card, so it is your best tool. Make the moves that do not need it first."),
    _column_filled,
)
