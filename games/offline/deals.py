"""Offline deals: games that are dealt ahead, for a phone to keep."""

import time
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from accounts.players import lock_player
from common.moves_first import let_moves_pass
from common.steps import give_way
from games.engine import VARIANTS, Variant
from games.engine.grades import Grade
from games.models import Game
from games.play.locked_game import lock_game
from games.play.locks import GAMES_IN_A_STEP, lock_games
from games.play.new_games import graded_deck, random_deck, start_game

MOST_OF_A_VARIANT = 10  # on one phone
MOST_FOR_A_PLAYER = 300
SILENT_AFTER = timedelta(days=90)  # when a phone's deals leave room for others
FARTHEST_BACK = timedelta(days=7)  # that a game can be dated, as a missed day can be made up
CHECK_IN_LASTS = timedelta(minutes=1)  # so one that follows a download, or another, has little to write
_DRIFT_MS = 10 * 60 * 1000


class TooManyDeals(Exception):
    """The player has `MOST_FOR_A_PLAYER` deals that were never begun."""


def unused_deals() -> QuerySet[Game]:
    return Game.objects.filter(kind=Game.Kind.OFFLINE, status=Game.Status.PLAYING, seq=0)


def usual_variants(player: User | None) -> set[str]:
    """The site's first variant, and the one last played of each game."""
    played = Game.objects.filter(player=player.pk if player else 0, moves__gt=0, variant__in=VARIANTS)
    in_order = played.values("variant").annotate(last=Max("played_at")).order_by("last")
    latest = {VARIANTS[row["variant"]].game: row["variant"] for row in in_order}
    return {next(iter(VARIANTS)), *latest.values()}


def _nearest(variant: Variant, grade: str) -> str:
    return variant.rules.grading(variant).nearest(Grade(grade))[0]


def _change(games: QuerySet[Game], changes: Callable[[Game], dict[str, object]]) -> bool:
    """Sets fields of those that are still among `games` once they are locked. Returns whether there were any."""
    found = lock_games(games)  # in the order that every transaction keeps
    for game in found:
        with lock_game(game.pk) as locked:
            for field, value in changes(game).items():
                setattr(locked.game, field, value)
    return bool(found)


def _change_in_steps(games: QuerySet[Game], changes: Callable[[Game], dict[str, object]]) -> None:
    """A few to a transaction, since on SQLite every player's moves wait for it."""
    ids = list(games.values_list("pk", flat=True))
    for first in range(0, len(ids), GAMES_IN_A_STEP):
        let_moves_pass()
        began = time.perf_counter()
        with transaction.atomic():
            _change(games.filter(pk__in=ids[first : first + GAMES_IN_A_STEP]), changes)
        give_way(began)


def put_back(
    player: User, phone: str, variants: Collection[Variant], grade: str, count: int, waiting: Collection[UUID]
) -> None:
    """Frees the phone's deals that are no longer wanted. They wait to be asked for again, since they were seen."""
    unused = unused_deals().filter(player=player, phone=phone)
    wanted = [
        game.pk
        for variant in variants
        for game in unused.filter(variant=variant.name, grade=_nearest(variant, grade)).order_by("created_at")[:count]
    ]
    _change_in_steps(unused.exclude(pk__in=[*wanted, *waiting]), lambda game: {"phone": ""})


def fill_up(player: User, phone: str, variant: Variant, grade: str, count: int) -> int:
    """Gives the phone `count` deals that it has not begun. Returns how many are lacking because none is ready."""
    while True:
        with transaction.atomic():
            lock_player(player)
            lacking = count - unused_deals().filter(player=player, phone=phone, variant=variant.name).count()
            if lacking <= 0 or not _add(player, phone, variant, _nearest(variant, grade)):
                return max(0, lacking)


def _add(player: User, phone: str, variant: Variant, grade: str) -> bool:
    unused = unused_deals().filter(player=player)
    if spare := unused.filter(phone="", variant=variant.name, grade=grade if settings.POOL_SIZE else "").first():
        return _change(unused.filter(pk=spare.pk), lambda game: {"phone": phone})
    if unused.filter(played_at__gte=timezone.now() - SILENT_AFTER).count() >= MOST_FOR_A_PLAYER:
        raise TooManyDeals
    if found := graded_deck(player, variant, grade, shared_first=True):
        start_game(player, variant, found[0], Game.Kind.OFFLINE, proved=True, grade=found[1], phone=phone)
    elif not settings.POOL_SIZE:  # no winnable deal will ever come
        start_game(player, variant, random_deck(variant), Game.Kind.OFFLINE, phone=phone)
    return bool(found) or not settings.POOL_SIZE


def check_in(player: User, phone: str, waiting: Collection[UUID]) -> list[Game]:
    """The phone's deals that have not been begun, oldest first. It has moves to send only for those `waiting`."""
    now = timezone.now()

    def noted(game: Game) -> dict[str, object]:
        return {
            "unfinished_at": game.unfinished_at if game.pk in waiting else now,
            "played_at": game.played_at if game.seq else now,  # what keeps an unused deal and its guest from expiring
        }

    in_play = player.games.filter(phone=phone, status=Game.Status.PLAYING)
    due = in_play.alias(noted_at=Coalesce("unfinished_at", "created_at")).filter(noted_at__lt=now - CHECK_IN_LASTS)
    _change_in_steps(due, noted)
    return list(unused_deals().filter(player=player, phone=phone).order_by("created_at"))


def note_begun(game: Game) -> None:
    """A guest can bring a deck that their account keeps too. The first to be played is the one that counts.

    `game` is locked already, so a lock that comes before it in the order is not waited for. If that one is held, the
    request fails as if the database were busy, and the phone sends it again.
    """
    if game.kind == Game.Kind.OFFLINE:
        same = Game.objects.filter(player=game.player_id, variant=game.variant, deck=game.deck, kind=game.kind)
        unplayed = same.filter(status=Game.Status.PLAYING, moves=0).exclude(pk=game.pk)
        if unplayed.exists():
            list(unplayed.filter(pk__lt=game.pk).select_for_update(nowait=True))
            _change(unplayed, lambda other: {"kind": Game.Kind.PRACTICE})


def note_time(game: Game, now: datetime, played_ms: int, phones_now_ms: int, ahead_ms: int) -> None:
    """Dates a phone's last action, at `played_ms` by its clock. `ahead_ms` is that clock's error at download."""
    earliest = max(game.unfinished_at or game.created_at, now - FARTHEST_BACK)
    now_ms, ago_ms = now.timestamp() * 1000, phones_now_ms - played_ms
    was_changed = abs(phones_now_ms - now_ms - ahead_ms) > _DRIFT_MS
    if was_changed and game.created_at.timestamp() * 1000 <= played_ms <= now_ms:
        # The change may have come before the action or after it. The later reading gains nothing by it.
        by_its_date = int(now_ms - played_ms)
        ago_ms = by_its_date if ago_ms < 0 else min(ago_ms, by_its_date)
    when = max(earliest, now - timedelta(milliseconds=min(max(0, ago_ms), FARTHEST_BACK.total_seconds() * 1000)))
    if game.in_play:
        game.unfinished_at = when
    else:
        game.played_at = min(when, now)
