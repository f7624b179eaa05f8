"""FreeCell's common mistakes."""

from games.engine import Position
from games.engine.cards import rank
from games.engine.column_themes import COLUMN_FILLED, HOME_TOO_EARLY, place_taken
from games.engine.errors import gettext_noop
from games.engine.fork import Fork, Step, empty_piles
from games.engine.piles import Role
from games.engine.themes import Harm, Theme

from .rules import RULES


def _longest_run(position: Position) -> int:
    """That can move onto another card."""
    return RULES.room(position, "")


def _shorter_runs(fork: Fork) -> Harm:
    before, after = _longest_run(fork.position), _longest_run(fork.played.after)
    if after >= before:
        return Harm()
    message = gettext_noop("It leaves room to move only %(after)s cards together, instead of %(before)s.")
    return Harm(message, before=before, after=after)


def _fills_cell(step: Step) -> bool:
    return step.leaves(Role.COLUMN) and step.reaches(Role.CELL)


def _cell_filled(fork: Fork) -> Harm | None:
    played, first = fork.played, fork.better[0]
    if not _fills_cell(played) or (_fills_cell(first) and first.card == played.card):
        return None
    if _fills_cell(first):
        message = gettext_noop("It spends a cell, and leaves the %(card)s in the way.")
        return Harm(message, card=first.card)
    return _shorter_runs(fork)


def _last_cell(fork: Fork) -> Harm | None:
    played = fork.played
    if not _fills_cell(played) or empty_piles(played.after, Role.CELL):
        return None
    rival = next((step for step in fork.better if _fills_cell(step)), played)
    if rival.card != played.card:
        message = gettext_noop("It takes the last cell, which the %(card)s could have used.")
        return Harm(message, card=rival.card)
    if _longest_run(played.after) == 1:
        return Harm(gettext_noop("With no cell and no column empty, only one card can move at a time."))
    return _shorter_runs(fork)


def _needed_card_covered(fork: Fork) -> Harm | None:
    played, position = fork.played, fork.position
    if not (played.reaches(Role.COLUMN) and played.onto):
        return None
    if harm := place_taken(fork):
        return harm
    if fork.better[0].card == played.onto:
        return Harm(gettext_noop("It covers the %(card)s, which was free to move."), card=played.onto)
    homes = position.having(Role.HOME)
    due = {card for home in homes for card in RULES.takes(home, "".join(position[home][-1:]) or None)}
    if buried := [card for card in position[played.move.target] if card in due]:
        message = gettext_noop("It piles more on the %(card)s, which is the next of its suit to go home.")
        return Harm(message, card=min(buried, key=rank))
    return None


THEMES = (
    Theme(
        "last-cell",
        gettext_noop("The last cell"),
        gettext_noop("With every cell full, little can move. Fill the last one only when you see how to empty one."),
        _last_cell,
    ),
    Theme(
        "cell-wasted",
        gettext_noop("A cell wasted"),
        gettext_noop("A card is easy to put in a cell and hard to get out. Spend a cell only to free a card you need."),
        _cell_filled,
    ),
    COLUMN_FILLED,
    HOME_TOO_EARLY,
    Theme(
        "needed-card-covered",
        gettext_noop("A needed card covered"),
        gettext_noop("Before you build on a column, look at what lies in it. All that you add has to come off again."),
        _needed_card_covered,
    ),
)
