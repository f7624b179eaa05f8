from celery import shared_task

from leaderboards import tasks as leaderboards

from . import cleanup
from .models import Upkeep
from .players.deleting import erase_closed
from .players.joining import join_all


@shared_task
def clear_out() -> None:
    """The night's deleting, which waits after a restore. Guests still reach their accounts meanwhile."""
    if Upkeep.may_delete():
        cleanup.clear_out()
        leaderboards.clear_out()
    else:
        join_all()


@shared_task
def erase_closed_accounts(seconds: float = 10) -> None:
    erase_closed(seconds)
