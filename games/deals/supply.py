"""Finding deals that the solver has won, for the days ahead and for the pool. This loads the solver."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import Error, transaction

from games.engine import VARIANTS, Move, Variant, Verdict, deal
from games.hints import solvers
from games.hints.answers import answer_hint
from games.hints.knowledge import Knowledge
from games.lanes import clock_that_gives_way
from games.models import DailyDeal, PoolDeal
from games.solver import solve

from . import failures
from .calendar import today
from .pool import race_reserve
from .shuffle import new_seed, shuffled

log = logging.getLogger(__name__)
DAYS_AHEAD = 7
LONGEST_STOCKING = 40  # seconds; the next beat goes on from there
TURN_SECONDS = 5  # of searching in one variant before the others have their turn
LEAST_FOR_A_SHUFFLE = 0.05  # seconds counted, so that a solver that gives up at once does not spin


class SolverFailed(Exception):
    """The cause has been logged."""


class WonDeal(NamedTuple):
    variant: Variant
    seed: str
    deck: str
    line: tuple[Move, ...]

    def store_hints(self) -> None:
        Knowledge(self.variant.name, self.deck).store_win(deal(self.variant, self.deck.split()), self.line)


def find_won_deal(variant: Variant, give_way: Callable[[], bool], seconds: float = math.inf) -> WonDeal | None:
    """It begins no further shuffle once it has searched for `seconds`."""
    patience = variant.rules.patience(variant).deal
    while seconds > 0 and not give_way():
        seed = new_seed()
        deck = shuffled(variant, seed)
        solution = solve(deal(variant, deck.split()), patience, clock_that_gives_way(give_way))
        if solution.verdict == Verdict.WINNABLE:
            return WonDeal(variant, seed, deck, solution.line)
        seconds -= max(solution.ms / 1000, LEAST_FOR_A_SHUFFLE)
    return None


def _won_deals(is_wanted: Callable[[Variant], bool], give_way: Callable[[], bool]) -> Iterator[WonDeal]:
    """Variants take short turns while they are wanted. One that keeps failing is left for a later run."""
    turns = deque((variant, 0) for variant in VARIANTS.values())
    while turns:
        variant, misses = turns.popleft()
        if not is_wanted(variant) or failures.is_resting(variant.name):
            continue
        if give_way():
            return
        try:
            won = _take_turn(variant, give_way)
        except SolverFailed:
            failures.note_misses(variant.name, failures.MOST_MISSES)
            continue
        if won:
            failures.forget(variant.name)
            yield won
            turns.append((variant, 0))
        elif not give_way():
            misses = max(misses, failures.misses_of(variant.name)) + 1  # counted here too, as the cache may be away
            failures.note_misses(variant.name, misses)
            if misses < failures.MOST_MISSES:
                turns.append((variant, misses))
            else:
                log.error("No winnable deal of %s was found. The next try is in %s seconds.", variant, failures.REST)


def _take_turn(variant: Variant, give_way: Callable[[], bool]) -> WonDeal | None:
    if solvers.load(variant.game) is not solvers.State.READY:
        raise SolverFailed
    try:
        return find_won_deal(variant, give_way, TURN_SECONDS)
    except Error:  # the database's, while giving way
        raise
    except Exception as error:
        log.exception("The search for a deal of %s failed. The next try is in %s seconds.", variant, failures.REST)
        raise SolverFailed from error


def prepare_day(day: date, give_way: Callable[[], bool] = lambda: False) -> None:
    """Make the deals that a day lacks. Of two made at once the first stored stands, and none is ever changed."""
    stored = DailyDeal.objects.filter(date=day)
    for won in _won_deals(lambda variant: not stored.filter(variant=variant.name).exists(), give_way):
        fields = {"seed": won.seed, "deck": won.deck, "line": " ".join(map(str, won.line))}
        with transaction.atomic():
            if DailyDeal.objects.get_or_create(date=day, variant=won.variant.name, defaults=fields)[1]:
                won.store_hints()


def fill_pool(size: int, give_way: Callable[[], bool]) -> None:
    for won in _won_deals(lambda variant: PoolDeal.objects.filter(variant=variant.name).count() < size, give_way):
        won.store_hints()
        PoolDeal.objects.create(variant=won.variant.name, deck=won.deck)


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
    fill_pool(min(race_reserve() + 1, settings.POOL_SIZE), give_way)
    for ahead in range(2, DAYS_AHEAD + 1):
        prepare_day(first + timedelta(days=ahead), give_way)
    fill_pool(settings.POOL_SIZE, give_way)
