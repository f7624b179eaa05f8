"""The searches that players are waiting for: one row for each player, and only so many rows."""

import uuid
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game, Search
from games.workers import is_compiling, send, worker_is_alive

MOST_WAITING = 30  # hints, and as many rewinds and reviews
LONGEST_WAIT = timedelta(seconds=90)  # a new worker may have to compile first
LATE = timedelta(seconds=1.2)
_HINTS = Q(kind=Search.Kind.HINT)


def wanted() -> QuerySet[Search]:
    return Search.objects.filter(expires_at__gt=timezone.now())


def _can_be_answered(game: Game, kind: str) -> bool:
    """While a solver compiles, the engine can give a hint of its own. A rewind or a review has to wait."""
    return worker_is_alive() and not (kind == Search.Kind.HINT and is_compiling(game.played_variant.game))


def enqueue(game: Game, kind: Search.Kind) -> bool:
    """Put this in place of the player's other search, if any. False if nobody would answer it soon."""
    if not _can_be_answered(game, kind):
        return False
    if wanted().filter(game=game, seq=game.seq, kind=kind).exists():
        return True
    alike = wanted().filter(_HINTS if kind == Search.Kind.HINT else ~_HINTS)
    if alike.exclude(player=game.player_id).count() >= MOST_WAITING:
        return False
    now = timezone.now()
    fields = {"game": game, "seq": game.seq, "kind": kind, "asked_at": now, "expires_at": now + LONGEST_WAIT}
    search, _ = Search.objects.update_or_create(player_id=game.player_id, defaults=fields | {"ticket": uuid.uuid4()})
    transaction.on_commit(lambda: _send_for(kind) or _same(search).delete())
    return True


def _send_for(kind: str) -> bool:
    return send("answer_hints" if kind == Search.Kind.HINT else "answer_searches")


def is_coming(game: Game) -> bool:
    kind = wanted().filter(game=game, seq=game.seq).values_list("kind", flat=True).first()
    return kind is not None and _can_be_answered(game, kind)


def hint_is_late(game: Game) -> bool:
    return wanted().filter(_HINTS, game=game, asked_at__lt=timezone.now() - LATE).exists()


def _same(search: Search) -> QuerySet[Search]:
    return Search.objects.filter(pk=search.pk, ticket=search.ticket)


def unclaimed() -> QuerySet[Search]:
    """Oldest first. A player whose last search is still winding down waits for it."""
    return wanted().filter(Q(busy_until=None) | Q(busy_until__lt=timezone.now())).order_by("asked_at")


def unclaimed_hints() -> QuerySet[Search]:
    return unclaimed().filter(_HINTS)


def claim(search: Search, seconds: float) -> bool:
    """Take a search for so long. If its worker dies, it expires then and the player gets the fallback."""
    until = timezone.now() + timedelta(seconds=seconds)
    return bool(unclaimed().filter(pk=search.pk, ticket=search.ticket).update(busy_until=until, expires_at=until))


def is_current(search: Search) -> bool:
    return _same(search).filter(game__seq=search.seq, expires_at__gt=timezone.now()).exists()


def release(search: Search) -> None:
    _same(search).delete()
    following = Search.objects.filter(pk=search.pk)  # the player's next search, which was waiting for this one
    if following.update(busy_until=None) and (kind := following.values_list("kind", flat=True).first()):
        _send_for(kind)
