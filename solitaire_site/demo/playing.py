"""How a sample player plays a daily deal. This loads the coach."""

from datetime import datetime, time, timedelta
from random import Random
from typing import NamedTuple

from accounts.models import User
from common.calendar import KATHMANDU
from games.coach import coach_of
from games.engine import STOCK, VARIANTS, Move, deal
from games.engine.notation import read_moves
from games.models import DailyDeal, Entry, Game
from games.play.locked_game import lock_game
from games.play.new_games import start_game

SECONDS_A_TAP, SECONDS_A_MOVE = 0.6, 2.0  # for the most skilled. The least take twice as long

Action = Move | Entry.Event


class Sample(NamedTuple):
    account: User
    skill: float  # from 0 to 1
    worst_of: int = 1  # tries, since ordinary play seldom loses an easy deal


def play(sample: Sample, daily: DailyDeal, now: datetime, dice: Random) -> None:
    """At some time on the deal's day. In a day's first minutes there may not have been time for a game."""
    actions = _actions(sample, daily, dice)
    pauses = [_pause_before(action, sample, dice) for action in actions]
    midnight = datetime.combine(daily.date, time(), KATHMANDU)
    spare = min(now - midnight, timedelta(days=1)) - sum(pauses, timedelta())
    if spare < timedelta():
        return
    began = midnight + spare * dice.random()
    fields = {"daily": daily, "proved": True, "grade": daily.grade, "created_at": began}
    game = start_game(sample.account, VARIANTS[daily.variant], daily.deck, Game.Kind.DAILY, **fields)
    with lock_game(game.pk) as locked:
        locked.now = began
        locked.clock.start_at(began)
        for action, pause in zip(actions, pauses, strict=True):
            locked.now += pause
            locked.act(locked.game.seq, [action])


def _actions(sample: Sample, daily: DailyDeal, dice: Random) -> list[Action]:
    """One try by a program that cannot see face-down cards. If it fails, the skilled may start again and win."""
    variant = VARIANTS[daily.variant]
    coach = coach_of(variant.game)
    style = coach.players[round(sample.skill * (len(coach.players) - 1))]
    dealt = deal(variant, daily.deck.split())
    tries = (coach.play(dealt, style, dice.getrandbits(30)) for _ in range(sample.worst_of if coach.is_quick else 1))
    tried = max(tries, key=lambda each: each.left)
    if not tried.left:
        return [*tried.line]
    if dice.random() < sample.skill**2:
        return [*tried.line, Entry.Event.RESTART, *read_moves(daily.line)]
    return [*tried.line, Entry.Event.GIVE_UP]


def _pause_before(action: Action, sample: Sample, dice: Random) -> timedelta:
    usual = SECONDS_A_TAP if action == STOCK else SECONDS_A_MOVE
    return timedelta(seconds=usual * (2 - sample.skill) * dice.uniform(0.4, 1.6))
