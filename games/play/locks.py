"""Locking several games at once. `accounts.locks` gives the order of all locks."""

from collections.abc import Iterable

from django.db.models import Case, QuerySet, When

from accounts.models import User
from games.models import Game

GAMES_IN_A_STEP = 8
ENTRIES_IN_A_STEP = 5000


def lock_games(games: QuerySet[Game]) -> list[Game]:
    """Practice comes first, because a hint locks its practice game and then the copy that counts."""
    practice_first = Case(When(kind=Game.Kind.PRACTICE, then=0), default=1)
    return list(games.select_for_update().order_by(practice_first, "pk"))


def next_few(player: User) -> QuerySet[Game]:
    """Enough of a player's games for one short transaction: the latest, all of one variant and so one set of boards."""
    latest = player.games.order_by("-played_at")
    of_one_variant = latest.filter(variant=latest.values_list("variant", flat=True).first() or "")
    return player.games.filter(pk__in=list(of_one_variant.values_list("pk", flat=True)[:GAMES_IN_A_STEP]))


def short_enough(games: Iterable[Game]) -> list[Game]:
    """As many of the first games as one short transaction can delete the entries of, and at least one."""
    taken, entries = list[Game](), 0
    for game in games:
        entries += 0 if game.packed else game.entries
        if taken and entries > ENTRIES_IN_A_STEP:
            break
        taken.append(game)
    return taken
