"""Starting a game, and deciding what it counts for."""

from django.db import transaction

from accounts.models import User
from accounts.players import lock_player

from .daily import today
from .decks import new_seed, shuffled
from .engine import VARIANTS, Variant, deal
from .models import DailyDeal, Game
from .storing import dump_position


def start_game(player: User, variant: Variant, deck: str, kind: Game.Kind, daily: DailyDeal | None = None) -> Game:
    piles = dump_position(deal(variant, deck.split()))
    return Game.objects.create(player=player, variant=variant.name, kind=kind, daily=daily, deck=deck, piles=piles)


def start_new(player: User, variant: Variant) -> Game:
    return start_game(player, variant, shuffled(variant, new_seed()), Game.Kind.NEW)


def start_practice(player: User, variant: Variant, deck: str) -> Game:
    return start_game(player, variant, deck, Game.Kind.PRACTICE)


@transaction.atomic
def start_daily(player: User, daily: DailyDeal) -> Game:
    """Resume the attempt in play, or begin one. Only the first, begun on its own day, is ranked."""
    lock_player(player)
    attempts = player.games.filter(variant=daily.variant, daily=daily).order_by("created_at")
    if resumed := attempts.filter(status=Game.Status.PLAYING).first():
        return resumed
    ranked = daily.date == today() and not attempts.exists()
    kind = Game.Kind.DAILY if ranked else Game.Kind.PRACTICE
    return start_game(player, VARIANTS[daily.variant], daily.deck, kind, daily)


def start_again(player: User, game: Game) -> Game:
    """The same cards once more."""
    return start_daily(player, game.daily) if game.daily else start_practice(player, game.rules, game.deck)
