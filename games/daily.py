"""Today's deal. Which deal is today's follows from the date alone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

KATHMANDU = ZoneInfo("Asia/Kathmandu")


def today() -> date:
    return timezone.localdate(timezone=KATHMANDU)


def until_tomorrow() -> timedelta:
    return datetime.combine(today() + timedelta(days=1), time(), KATHMANDU) - timezone.now()
