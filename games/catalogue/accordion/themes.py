"""Accordion's common mistakes."""

from games.engine import STOCK, Position
from games.engine.cards import Card, rank
from games.engine.errors import gettext_noop
from games.engine.fork import Fork
from games.engine.themes import Harm, Theme

from .rules import RULES, matches, row_of

_RIGHT_END = 8  # piles


def _tops(position: Position) -> list[Card]:
    return [pile[-1] for pile in row_of(position)]


def _jumps(position: Position) -> set[tuple[Card, Card]]:
    moves = (move for move in RULES.moves(position) if move != STOCK)
    return {(position[move.source][-1], position[move.target][-1]) for move in moves}


def _loners(position: Position) -> list[Card]:
    tops = _tops(position)
    return [top for top in tops if tops[1:] and matches(top).isdisjoint(tops)]


def _jumped_too_soon(fork: Fork) -> Harm | None:
    if fork.played.is_tap or not fork.better[0].is_tap:
        return None
    message = gettext_noop("It buries the %(card)s for good, before you have seen the rest of the stock.")
    return Harm(message, card=fork.played.onto)


def _dead_end(fork: Fork) -> Harm | None:
    after = fork.played.after
    if fork.position["s"] or _jumps(after) or not _jumps(fork.better[0].after):
        return None
    return Harm(gettext_noop("No jump is left after it, with %(count)s piles in the row."), count=len(row_of(after)))


def _stranded(fork: Fork) -> Harm | None:
    if fork.position["s"]:
        return None
    anyway = _loners(fork.better[-1].after)
    loners = [top for top in _loners(fork.played.after) if top not in anyway and top not in _loners(fork.position)]
    message = gettext_noop("The %(card)s now matches no other pile, so it can neither jump nor be covered.")
    return Harm(message, card=loners[0]) if loners else None


def _useful_card_buried(fork: Fork) -> Harm | None:
    played = fork.played
    if played.is_tap or played.onto == fork.better[0].onto:
        return None
    if step := next((step for step in fork.better if step.card == played.onto), None):
        message = gettext_noop("It buries the %(card)s, which could have jumped onto the %(other)s.")
        return Harm(message, card=step.card, other=step.onto)
    sweepers = [top for top in _tops(fork.position)[-_RIGHT_END:] if rank(top) == rank(played.onto)]
    if played.onto not in sweepers or len(sweepers) < 3 or played.onto not in _tops(fork.better[-1].after):
        return None
    message = gettext_noop("It buries the %(card)s, one of %(count)s cards of its rank near the right end.")
    return Harm(message, card=played.onto, count=len(sweepers))


def _jump_closed(fork: Fork) -> Harm | None:
    first = fork.better[0]
    if first.is_tap or (first.card, first.onto) in _jumps(fork.played.after):
        return None
    message = gettext_noop("It closes the jump of the %(card)s onto the %(other)s.")
    return Harm(message, card=first.card, other=first.onto)


THEMES = (
    Theme(
        "jumped-too-soon",
        gettext_noop("Jumped before dealing"),
        gettext_noop("A jump can wait, since dealing closes none. The next cards may need the one that it buries."),
        _jumped_too_soon,
    ),
    Theme(
        "dead-end",
        gettext_noop("A dead end"),
        gettext_noop("Once the stock is empty, each jump has to leave another. Picture the row after it."),
        _dead_end,
    ),
    Theme(
        "stranded",
        gettext_noop("A pile stranded"),
        gettext_noop("A pile that shares suit or rank with no other stays to the end. Use its last match in time."),
        _stranded,
    ),
    Theme(
        "useful-card-buried",
        gettext_noop("A useful card buried"),
        gettext_noop("A covered card never plays again. Let it jump first, and keep one rank to sweep up last."),
        _useful_card_buried,
    ),
    Theme(
        "jump-closed",
        gettext_noop("A better jump closed"),
        gettext_noop("Every jump moves the piles on its right. When two are open, see which leaves the other open."),
        _jump_closed,
    ),
)
