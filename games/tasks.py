from datetime import timedelta

from celery import shared_task

from .daily import DAYS_AHEAD, prepare_day, today


@shared_task
def prepare_days() -> None:
    """Keep today and the week after it prepared, so that a missed midnight changes nothing for players."""
    first = today()
    for ahead in range(DAYS_AHEAD + 1):
        prepare_day(first + timedelta(days=ahead))
