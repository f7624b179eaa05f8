"""Today's deal. Which deal is today's follows from the date alone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

KATHMANDU = ZoneInfo("Asia/Kathmandu")
# Weeks, months and Bikram Sambat dates can be worked out for all of these days.
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2099, 12, 31)


def today() -> date:
    return timezone.localdate(timezone=KATHMANDU)


def until_tomorrow() -> timedelta:
    return datetime.combine(today() + timedelta(days=1), time(), KATHMANDU) - timezone.now()
