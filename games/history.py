"""A game rebuilt from its deck and log."""

from typing import NamedTuple

from .engine import UNDO, Move, Play, Position
from .engine.notation import read_action
from .models import Entry, Game


class History(NamedTuple):
    """What stands after every undo and restart. `moves[n]` was made from `positions[n]`."""

    positions: list[Position]
    moves: list[Move]


def history_of(game: Game) -> History:
    play, moves = Play(game.dealt), list[Move]()
    for action in game.log.filter(number__lte=game.entries).values_list("action", flat=True):
        if action == Entry.Event.RESTART:
            play, moves = Play(game.dealt), []
        elif action not in Entry.Event.values:
            made = play.act(read_action(action))
            moves.pop() if action == UNDO else moves.append(made[0])
    return History([*play.earlier, play.position], moves)
