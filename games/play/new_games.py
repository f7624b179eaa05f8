"""Starting a game, and deciding what it counts for."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from accounts.players import lock_player
from games.deals.calendar import KATHMANDU
from games.deals.shuffle import new_seed, shuffled
from games.engine import VARIANTS, Variant, deal
from games.models import DailyDeal, Game, PoolDeal

from .stored_forms import dump_position

FAIR_SHARE, LATELY = 2, timedelta(minutes=10)


def start_game(player: User, variant: Variant, deck: str, kind: Game.Kind, **fields: object) -> Game:
    piles = dump_position(deal(variant, deck.split()))
    return Game.objects.create(player=player, variant=variant.name, kind=kind, deck=deck, piles=piles, **fields)


def start_new(player: User, variant: Variant) -> Game:
    return start_game(player, variant, shuffled(variant, new_seed()), Game.Kind.NEW)


def race_reserve() -> int:
    """How many of each variant's pooled deals only a race may take."""
    return int(settings.POOL_SIZE) // 3


def deals_to_leave(player_ids: Sequence[int], variant: Variant, kind: Game.Kind) -> int:
    """Whoever has had their share lately draws only on a pool that is well stocked. Lock the players first."""
    drawn = Game.objects.filter(player__in=player_ids, variant=variant.name, kind=kind, proved=True)
    counts = drawn.filter(created_at__gt=timezone.now() - LATELY).values("player").annotate(deals=Count("pk"))
    if counts.filter(deals__gte=FAIR_SHARE).exists():
        return 2 * race_reserve()
    return 0 if kind == Game.Kind.RACE else race_reserve()


@transaction.atomic
def take_from_pool(variant: Variant, leave: int = 0) -> str | None:
    """A winnable deck that nobody has seen, or None while the pool has no more than `leave`."""
    pool = PoolDeal.objects.filter(variant=variant.name)
    # Naming the deals that stay, where a count would not, holds for any number of takers at once.
    spare = pool.exclude(pk__in=pool.order_by("-pk").values("pk")[:leave])
    pooled = spare.select_for_update(skip_locked=True).order_by("pk").first()
    if pooled is None:
        return None
    pooled.delete()
    return pooled.deck


@transaction.atomic
def start_winnable(player: User, variant: Variant) -> Game | None:
    lock_player(player)
    deck = take_from_pool(variant, deals_to_leave([player.pk], variant, Game.Kind.NEW))
    return start_game(player, variant, deck, Game.Kind.NEW, proved=True) if deck else None


def start_practice(player: User, variant: Variant, deck: str) -> Game:
    return start_game(player, variant, deck, Game.Kind.PRACTICE)


@transaction.atomic
def start_daily(player: User, daily: DailyDeal) -> Game:
    """Resume the attempt in play, or begin one. Only the first, begun on its own day, is ranked."""
    lock_player(player)
    attempts = player.games.filter(variant=daily.variant, daily=daily).order_by("created_at")
    if resumed := attempts.filter(status=Game.Status.PLAYING).first():
        return resumed
    now = timezone.now()
    ranked = daily.date == timezone.localdate(now, KATHMANDU) and not attempts.exists()
    kind = Game.Kind.DAILY if ranked else Game.Kind.PRACTICE
    return start_game(player, VARIANTS[daily.variant], daily.deck, kind, daily=daily, proved=True, created_at=now)


def start_again(player: User, game: Game) -> Game:
    """The same cards once more."""
    return start_daily(player, game.daily) if game.daily else start_practice(player, game.played_variant, game.deck)
