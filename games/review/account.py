"""One account of a game: how it stood, and which moves were mistakes, bad luck, or its turning point."""

from collections.abc import Sequence
from typing import NamedTuple

from games.coach.coach import coach_of
from games.engine import STOCK, Move, Position, is_won, make_move
from games.engine.moves import after_moves
from games.engine.themes import theme_of

from .chances import Chances, Standing
from .key_moves import Finding, KeyMove
from .mistakes import Hinted, Mistake, is_open, mistakes_of, plan_from
from .trials import Trial, ways_round

MOST_FALLS = 3  # that are looked into because the chart shows them


class Account(NamedTuple):
    chances: Chances
    key_moves: list[KeyMove]
    accuracy: int
    wins: dict[int, Sequence[Move]]  # that were met on the way, by the moves made before each


def _told(mistake: Mistake, position: Position, move: Move, standing: Standing) -> KeyMove:
    made, better = mistake.made, mistake.better
    return KeyMove(
        made,
        Finding.MISTAKE,
        standing.at(made),
        standing.at(made + 1),
        " ".join(map(str, better)),
        theme_of(position, move, better),
        standing.of(after_moves(position, better)),
        bool(mistake.win),
    )


def _is_belied(found: KeyMove, position: Position) -> bool:
    """With no card unseen, nothing could explain a mistake that the chart does not show."""
    return is_open(position) and not found.lost and (found.after > found.before or (found.instead or 0) < found.after)


def _luck(position: Position, move: Move, fall: int) -> Finding | None:
    """A fall is luck if most of it is gone when the unseen cards are shuffled. Passing a move up never is."""
    if is_open(position):
        return None
    trial, guesses = Trial(position, "luck"), 100 if coach_of(position.variant.game).is_quick else 16
    before = max(trial.wins(taps, guesses) for taps in ways_round(position))
    after = max(trial.wins((move, *taps), guesses) for taps in ways_round(make_move(position, move)))
    if 100 * (before - after) > fall / 2:
        return None
    if plan_from(position)[:1] == (move,):
        return Finding.UNSEEN
    return None if move == STOCK else Finding.BAD_CARDS


def account_of(
    positions: Sequence[Position],
    moves: Sequence[Move],
    was_hinted: Hinted = lambda position, move: False,
) -> Account:
    """`moves[n]` was made from `positions[n]`. It never asks the time, so it is the same each time."""
    standing, won = Standing(positions, moves), is_won(positions[-1])
    standing.survey()
    steps = standing.steep_steps()
    falls = {made: -change for change, made in steps[:MOST_FALLS] if change < 0}
    judged = mistakes_of(positions, moves, falls, was_hinted)
    told = [_told(each, positions[each.made], moves[each.made], standing) for each in judged.mistakes]
    found = {each.made: each for each in told if not _is_belied(each, positions[each.made])}
    others = {made: _luck(positions[made], moves[made], fall) for made, fall in falls.items() if made not in found}
    rises = [made for change, made in steps if won and change > 0]
    for made, finding in (others | dict.fromkeys(rises[-1:], Finding.GOOD)).items():
        if finding and made not in found:
            found[made] = KeyMove(made, finding, standing.at(made), standing.at(made + 1))
    wins = {} if won else standing.latest_win() | {each.made: each.win for each in judged.mistakes if each.win}
    return Account(standing.chances(), sorted(found.values()), judged.accuracy, wins)
