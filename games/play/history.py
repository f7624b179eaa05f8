"""A game's log, packed or not, and the game rebuilt from it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine import FINISH, UNDO, Move, Play, Position, make_move
from games.engine.notation import read_action
from games.engine.stored_forms import take_back
from games.models import Entry, Game, PackedLog

from .log_format import Line, unpack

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


def lines_of(game: Game) -> list[Line]:
    """The log as it was when the game was read. Raises `DamagedLog` if its packed bytes have been altered."""
    # Rows first: if the game is being packed, they are all still there or else the packed log is.
    lines = [] if game.packed else unpacked_lines(game)
    return [line for line in lines or packed_lines(game) if line.number <= game.entries]


def unpacked_lines(game: Game) -> list[Line]:
    return list(map(Line._make, Entry.objects.filter(game=game.pk).values_list("number", "action", "at")))


def packed_lines(game: Game) -> list[Line]:
    data = PackedLog.objects.filter(game=game.pk).values_list("data", flat=True).first()
    return [] if data is None else unpack(bytes(data))


def first_shown(game: Game) -> datetime | None:
    """The time of the log's first entry."""
    first = Entry.objects.filter(game=game.pk).first() or next(iter(packed_lines(game)), None)
    return first.at if first else None


def moments_of(game: Game) -> Iterator[Moment]:
    play, banked, running_since = Play(game.dealt), 0, None
    for line in lines_of(game):
        entry = Entry.from_db(game._state.db, ["game_id", *Line._fields], (game.pk, *line))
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
    entries = Entry.objects.filter(game=game.pk).values_list("below", "takeback")
    while top and (found := entries.filter(number=top).first()):  # the game may have ended and been packed since
        top, takeback = found
        yield (position := take_back(position, takeback))


def moves_that_stand(game: Game) -> list[Moment]:
    """Those that no undo or restart has taken back, in order."""
    standing: list[Moment] = []
    for moment in moments_of(game):
        if moment.moves:
            standing.append(moment)
        elif moment.entry.action == UNDO:
            standing.pop()
        elif moment.entry.action == Entry.Event.RESTART:
            standing.clear()
    return standing


def history_of(game: Game) -> History:
    """Cards that went home by themselves count one by one. Finish is one step."""
    history = History([game.dealt], [])
    for entry, moves, position, _ms in moves_that_stand(game):
        for move in moves[:1] if entry.action == FINISH else moves:
            history.positions.append(make_move(history.positions[-1], move))
            history.moves.append(move)
        history.positions[-1] = position
    return history
