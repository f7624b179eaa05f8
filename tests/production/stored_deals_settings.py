"""Workers that take each deal from `WON_DEALS`, under a seed of its own, where the real ones would search for it."""

from celery.signals import worker_init

from tests.stack_settings import *  # noqa: F403
from tests.stack_settings import CELERY_BEAT_SCHEDULE
from tests.won_deals import WON_DEALS

CELERY_BEAT_SCHEDULE["stock-up"]["schedule"] = 2


@worker_init.connect
def deal_from_the_store(**kwargs):
    from games.deals import finding, shuffle, supply
    from games.engine.notation import read_moves

    def stored(variant, *how):
        won = WON_DEALS[variant.name]
        return finding.WonDeal(variant, shuffle.new_seed(), won["deck"], tuple(read_moves(won["line"])))

    supply.find_distinct_deal = supply.find_graded_deal = supply.find_won_deal = stored
