from celery import shared_task

from accounts.guests.merge import join_all
from games import cleanup
from leaderboards import tasks as leaderboards

from .models import Upkeep


@shared_task
def clear_out() -> None:
    """The night's deleting, which waits after a restore. Guests still reach their accounts meanwhile."""
    if Upkeep.may_delete():
        cleanup.clear_out()
        leaderboards.clear_out()
    else:
        join_all()
