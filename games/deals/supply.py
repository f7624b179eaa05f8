"""Finding deals that the solver has won, for the days ahead and for the pool. This loads the solver."""

import time
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from games.engine import VARIANTS, Move, Variant, Verdict, deal
from games.hints.answers import answer_hint
from games.hints.knowledge import Knowledge
from games.hints.lanes import clock_that_gives_way
from games.models import DailyDeal, PoolDeal
from games.solver import solve

from .calendar import today
from .pool import race_reserve
from .shuffle import new_seed, shuffled

DAYS_AHEAD = 7
LONGEST_STOCKING = 40  # seconds; the next beat goes on from there


class WonDeal(NamedTuple):
    variant: Variant
    seed: str
    deck: str
    line: tuple[Move, ...]

    def store_hints(self) -> None:
        Knowledge(self.variant.name, self.deck).store_win(deal(self.variant, self.deck.split()), self.line)


def find_won_deal(variant: Variant, give_way: Callable[[], bool]) -> WonDeal | None:
    seconds = variant.rules.patience(variant).deal
    while not give_way():
        seed = new_seed()
        deck = shuffled(variant, seed)
        solution = solve(deal(variant, deck.split()), seconds, clock_that_gives_way(give_way))
        if solution.verdict == Verdict.WINNABLE:
            return WonDeal(variant, seed, deck, solution.line)
    return None


def prepare_day(day: date, give_way: Callable[[], bool] = lambda: False) -> None:
    """Make the deals that a day lacks. Of two made at once the first stored stands, and none is ever changed."""
    for variant in VARIANTS.values():
        stored = DailyDeal.objects.filter(date=day, variant=variant.name)
        if not stored.exists() and (won := find_won_deal(variant, give_way)):
            fields = {"seed": won.seed, "deck": won.deck, "line": " ".join(map(str, won.line))}
            with transaction.atomic():
                if DailyDeal.objects.get_or_create(date=day, variant=variant.name, defaults=fields)[1]:
                    won.store_hints()


def fill_pool(size: int, give_way: Callable[[], bool]) -> None:
    for variant in VARIANTS.values():
        while PoolDeal.objects.filter(variant=variant.name).count() < size and (
            won := find_won_deal(variant, give_way)
        ):
            won.store_hints()
            PoolDeal.objects.create(variant=variant.name, deck=won.deck)


def let_a_hint_by() -> bool:
    """A `give_way` that never gives up. It answers one hint at a time, so stocking goes on however many wait."""
    answer_hint()
    return False


def stock_up() -> None:
    """Tomorrow, the races' reserve and one deal more, the rest of the week, and then the rest of the pool."""
    until = time.monotonic() + LONGEST_STOCKING

    def give_way() -> bool:
        return let_a_hint_by() or time.monotonic() > until

    first = today()
    prepare_day(first + timedelta(days=1), let_a_hint_by)
    for size in range(1, min(race_reserve() + 1, settings.POOL_SIZE) + 1):  # so that no variant waits for the others
        fill_pool(size, give_way)
    for ahead in range(2, DAYS_AHEAD + 1):
        prepare_day(first + timedelta(days=ahead), give_way)
    fill_pool(settings.POOL_SIZE, give_way)
