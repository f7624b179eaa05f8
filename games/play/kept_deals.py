"""Offline deals: games that are dealt ahead, for a phone to keep."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.players import lock_player
from games.engine import VARIANTS, Variant
from games.engine.grades import Grade
from games.models import Game

from .new_games import graded_deck, random_deck, start_game

MOST_OF_A_VARIANT = 10  # on one phone
MOST_FOR_A_PLAYER = 300
UNUSED_KEPT = timedelta(days=90)  # since its phone was last heard from; by then its deck has left the shelf
_DRIFT_MS = 10 * 60 * 1000


class TooManyKept(Exception):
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


@transaction.atomic
def put_back(player: User, phone: str, variants: Collection[Variant], grade: str, count: int) -> None:
    """Frees the phone's deals that are no longer wanted. They wait to be asked for again, since they were seen."""
    lock_player(player)
    kept = unused_deals().filter(player=player, phone=phone)
    wanted = [
        game.pk
        for variant in variants
        for game in kept.filter(variant=variant.name, grade=_nearest(variant, grade)).order_by("created_at")[:count]
    ]
    kept.exclude(pk__in=wanted).update(phone="")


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
        return bool(unused.filter(pk=spare.pk).update(phone=phone))
    if unused.count() >= MOST_FOR_A_PLAYER:
        raise TooManyKept
    if found := graded_deck(player, variant, grade, shared_first=True):
        start_game(player, variant, found[0], Game.Kind.OFFLINE, proved=True, grade=found[1], phone=phone)
    elif not settings.POOL_SIZE:  # no winnable deal will ever come
        start_game(player, variant, random_deck(variant), Game.Kind.OFFLINE, phone=phone)
    return bool(found) or not settings.POOL_SIZE


@transaction.atomic
def check_in(player: User, phone: str) -> list[Game]:
    """The phone's deals that have not been begun, oldest first. Asking keeps them from being cleared out."""
    lock_player(player)
    kept = unused_deals().filter(player=player, phone=phone)
    kept.update(played_at=timezone.now())
    return list(kept.order_by("created_at"))


def when_played(game: Game, now: datetime, played_ms: int, phones_now_ms: int, ahead_ms: int) -> datetime:
    """The moment of a phone's last action, between the download and now. `ahead_ms` is its clock's error at download.

    It goes by how long ago that was, unless the clock has been changed since and the moment itself is a possible one.
    """
    earliest, latest = game.created_at.timestamp() * 1000, now.timestamp() * 1000
    was_changed = abs(phones_now_ms - latest - ahead_ms) > _DRIFT_MS
    before = latest - played_ms if was_changed and earliest <= played_ms <= latest else phones_now_ms - played_ms
    return max(game.created_at, now - timedelta(milliseconds=min(max(0, before), latest - earliest)))
