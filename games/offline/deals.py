"""Offline deals: games that are dealt ahead, for a phone to keep."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.players import lock_player
from games.engine import VARIANTS, Variant
from games.engine.grades import Grade
from games.models import Game
from games.play.new_games import graded_deck, random_deck, start_game

MOST_OF_A_VARIANT = 10  # on one phone
MOST_FOR_A_PLAYER = 300
SILENT_AFTER = timedelta(days=90)  # when a phone's deals leave room for others
FARTHEST_BACK = timedelta(days=7)  # that a game can be dated, as a missed day can be made up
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
def put_back(
    player: User, phone: str, variants: Collection[Variant], grade: str, count: int, waiting: Collection[UUID]
) -> None:
    """Frees the phone's deals that are no longer wanted. They wait to be asked for again, since they were seen."""
    lock_player(player)
    kept = unused_deals().filter(player=player, phone=phone)
    wanted = [
        game.pk
        for variant in variants
        for game in kept.filter(variant=variant.name, grade=_nearest(variant, grade)).order_by("created_at")[:count]
    ]
    kept.exclude(pk__in=[*wanted, *waiting]).update(phone="")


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
    if unused.filter(played_at__gte=timezone.now() - SILENT_AFTER).count() >= MOST_FOR_A_PLAYER:
        raise TooManyKept
    if found := graded_deck(player, variant, grade, shared_first=True):
        start_game(player, variant, found[0], Game.Kind.OFFLINE, proved=True, grade=found[1], phone=phone)
    elif not settings.POOL_SIZE:  # no winnable deal will ever come
        start_game(player, variant, random_deck(variant), Game.Kind.OFFLINE, phone=phone)
    return bool(found) or not settings.POOL_SIZE


@transaction.atomic
def check_in(player: User, phone: str, waiting: Collection[UUID]) -> list[Game]:
    """The phone's deals that have not been begun, oldest first. It has moves to send only for those `waiting`."""
    lock_player(player)
    now, in_play = timezone.now(), player.games.filter(phone=phone, status=Game.Status.PLAYING)
    in_play.exclude(pk__in=waiting).update(unfinished_at=now)
    kept = unused_deals().filter(player=player, phone=phone)
    kept.update(played_at=now)
    return list(kept.order_by("created_at"))


def note_begun(game: Game) -> None:
    """A guest can bring a deck that their account keeps too. The first to be played is the one that counts."""
    if game.kind == Game.Kind.OFFLINE:
        same = Game.objects.filter(player=game.player_id, variant=game.variant, deck=game.deck, kind=game.kind)
        same.filter(status=Game.Status.PLAYING, moves=0).exclude(pk=game.pk).update(kind=Game.Kind.PRACTICE)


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
