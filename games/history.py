"""A game rebuilt from its deck and log."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from .engine import UNDO, Move, Play, Position
from .engine.notation import read_action
from .models import Entry, Game
from .storing import take_back

_EVENTS = frozenset(Entry.Event.values)
_MS = timedelta(milliseconds=1)


class Moment(NamedTuple):
    """The game just after one entry of its log."""

    entry: Entry
    moves: list[Move]  # that the entry made
    position: Position
    ms: int  # on the clock, which is not set back here for a restart of a practice game


class History(NamedTuple):
    """What stands after every undo and restart. `moves[n]` was made from `positions[n]`."""

    positions: list[Position]
    moves: list[Move]


def moments_of(game: Game) -> Iterator[Moment]:
    play, banked, running_since = Play(game.dealt), 0, None
    for entry in game.log.filter(number__lte=game.entries).defer("takeback", "below"):
        ms = banked + (max(0, (entry.at - running_since) // _MS) if running_since else 0)
        if entry.action == Entry.Event.START:
            banked, running_since = ms, entry.at
        elif entry.action == Entry.Event.STOP:
            banked, running_since = ms, None
        elif entry.action == Entry.Event.RESTART:
            play = Play(game.dealt)
        moves = [] if entry.action in _EVENTS else play.act(read_action(entry.action))
        yield Moment(entry, moves, play.position, ms)


def earlier_positions(game: Game) -> Iterator[Position]:
    """Where each Undo would lead in a game in play, the latest first. It reads only as far as it is followed."""
    position, top = game.position, game.top
    while top:
        top, takeback = game.log.values_list("below", "takeback").get(number=top)
        yield (position := take_back(position, takeback))


def history_of(game: Game) -> History:
    positions, moves = [game.dealt], list[Move]()
    for moment in moments_of(game):
        if moment.moves:
            positions.append(moment.position)
            moves.append(moment.moves[0])
        elif moment.entry.action == UNDO:
            del positions[-1], moves[-1]
        elif moment.entry.action == Entry.Event.RESTART:
            del positions[1:], moves[:]
    return History(positions, moves)
