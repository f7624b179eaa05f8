"""Starting a game, and deciding what it counts for."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.players import lock_player
from games.deals.calendar import KATHMANDU
from games.deals.pool import deals_to_leave, take_from_pool
from games.deals.shuffle import new_seed, shuffled
from games.engine import VARIANTS, Variant, deal
from games.engine.stored_forms import dump_position
from games.models import DailyDeal, Game


def start_game(player: User, variant: Variant, deck: str, kind: Game.Kind, **fields: object) -> Game:
    piles = dump_position(deal(variant, deck.split()))
    return Game.objects.create(player=player, variant=variant.name, kind=kind, deck=deck, piles=piles, **fields)


def start_new(player: User, variant: Variant) -> Game:
    return start_game(player, variant, shuffled(variant, new_seed()), Game.Kind.NEW)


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
