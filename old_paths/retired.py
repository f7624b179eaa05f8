"""Thin stand-ins for released names whose mechanism has gone. Using one warns that it is deprecated.

Models are imported where they are used, since some of these names were there without Django's apps.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django import template
from django.db import transaction
from django.db.models import Model

from accounts.common import rows
from games.engine import GAMES, VARIANTS, Move, Position
from games.engine.errors import Reason
from games.engine.key_moves import KeyMove
from games.engine.parts import part_of
from games.render.game_words import words_of

if TYPE_CHECKING:
    from games.models import Game
    from games.play.history import Moment

GAME_NAMES = {game: words_of(game).name for game in GAMES}
GAME_PITCHES = {game: words_of(game).pitch for game in GAMES}
EXAMPLES = {game: part_of(game, "examples").EXAMPLES for game in GAMES}
HINT_SECONDS, SECONDS_A_DEAL = VARIANTS["spider-1"].rules.patience(VARIANTS["spider-1"])
FOUR_SUIT_HINT_SECONDS, FOUR_SUIT_SECONDS = VARIANTS["spider-4"].rules.patience(VARIANTS["spider-4"])
piles_text = words_of("accordion").score
AT_ONCE, SLOW_SECONDS = 2, 0.05
LONGEST_HELD = 90
KEPT, TOKEN_SLOT = 512, "<!--token-->"
CHART_SECONDS, LESSON_SECONDS, PLAN_SECONDS = 3, 4, 0.5
MOST_POINTS, ROUNDS, TRIES_IN_A_ROUND = 120, 12, 9
CLEARLY, SUSPECTS, MOST_KEY_MOVES, TRIES_FOR_A_VERDICT = 15, 6, 3, 150


def chances_along(positions: Sequence[Position], moves: Sequence[Move], budget: Any) -> list[tuple[int, int]]:
    from games.coach.chances import Standing

    standing = Standing(positions, moves, budget.left)
    standing.survey()
    return standing.chances()


def key_moves_of(
    positions: Sequence[Position], moves: Sequence[Move], chances: object, losing: object, clock: Callable[[], float]
) -> list[KeyMove]:
    from games.coach.review import account_of

    return account_of(positions, moves, clock).key_moves


class Threads:
    def __init__(self, count: int) -> None:
        self._pool = ThreadPoolExecutor(count)

    def run(self, job: Callable[[], Any]) -> "asyncio.Future[Any]":
        return asyncio.get_running_loop().run_in_executor(self._pool, job)


class Reuse(template.Node):
    """Renders its contents every time."""

    def __init__(self, nodelist: template.NodeList, facts: object = (), unless: object = None) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        return self.nodelist.render(context)


def reuse(parser: template.base.Parser, token: template.base.Token) -> Reuse:
    nodelist = parser.parse(("endreuse",))
    parser.delete_first_token()
    return Reuse(nodelist)


@transaction.atomic
def write_if(row: Model, expected: dict[str, Any], changed: Sequence[str], new_rows: Sequence[Model]) -> bool:
    if holds := type(row)._base_manager.select_for_update().filter(pk=row.pk, **expected).exists():
        rows.write(row, changed, new_rows)
    return holds


class LockedGame:
    def store_unlocked(self) -> bool:
        """Stores nothing, which has always meant that the caller must use `lock_game`."""
        return False


def try_unlocked(pk: UUID, player_id: int | None, play: Callable[[Any], None]) -> Any:
    """Plays under the lock. None means that nothing was done."""
    from games.models import Game
    from games.play.locked_game import lock_game

    try:
        with transaction.atomic(), lock_game(pk, player_id=player_id) as locked:
            play(locked)
    except (Reason, Game.DoesNotExist):
        return None
    return locked


def moves_that_stand(game: "Game") -> list["Moment"]:
    from games.play.history import actions_that_stand, moments_of

    standing = actions_that_stand(game)
    return [moment for moment in moments_of(game) if moment.entry.number in standing]


def rewind_to_known(locked: Any) -> None:
    from games.hints.rewind import trail_of, way_back

    way_back(locked.game, trail_of(locked.game)).take(locked)


class Offer:
    @property
    def facts(self: Any) -> object:
        result = getattr(self.attempt, "result", None)
        return (
            self.variant,
            self.grade,
            self.attempt and (self.attempt.pk, self.attempt.status),
            result and result.ruling,
        )
