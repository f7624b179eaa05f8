"""Today's deal. Which deal is today's follows from the date alone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from .decks import new_seed, shuffled
from .engine import VARIANTS, Variant
from .models import DailyDeal

KATHMANDU = ZoneInfo("Asia/Kathmandu")
DAYS_AHEAD = 7


def today() -> date:
    return timezone.localdate(timezone=KATHMANDU)


def until_tomorrow() -> timedelta:
    return datetime.combine(today() + timedelta(days=1), time(), KATHMANDU) - timezone.now()


def prepare_deal(day: date, variant: Variant) -> DailyDeal:
    """The day's deal, made if it is missing. Of two made at once, the first stored stands."""
    seed = new_seed()
    defaults = {"seed": seed, "deck": shuffled(variant, seed)}
    return DailyDeal.objects.get_or_create(date=day, variant=variant.name, defaults=defaults)[0]


def prepare_day(day: date) -> list[DailyDeal]:
    return [prepare_deal(day, variant) for variant in VARIANTS.values()]
