"""A player's answers, and when a missed puzzle comes back."""

from datetime import date, timedelta

from django.db import transaction

from accounts.locks import lock_players
from accounts.models import User
from common.calendar import today
from games.models import Puzzle, PuzzleRecord

_AFTER_A_MISS, _ONCE_MORE = timedelta(days=1), timedelta(weeks=1)


def _is_set(record: PuzzleRecord) -> bool:
    return not record.tries or (record.due is not None and record.due <= today())


def answered(player: int | None, puzzle: Puzzle) -> PuzzleRecord | None:
    """The record, unless the puzzle is waiting for an answer."""
    record = PuzzleRecord.objects.filter(player=player or 0, puzzle=puzzle).first()
    return None if record is None or _is_set(record) else record


@transaction.atomic
def note_answer(player: int, puzzle: Puzzle, right: bool) -> None:
    """An answer that is sent again, or a second try, changes nothing."""
    if not lock_players(player):  # a guest who has just joined an account
        return
    record, _ = PuzzleRecord.objects.get_or_create(player_id=player, puzzle=puzzle)
    if not _is_set(record):
        return
    if right:
        record.due = today() + _ONCE_MORE if record.missed_last else None
    else:
        record.due = today() + _AFTER_A_MISS
    record.tries, record.misses, record.missed_last = record.tries + 1, record.misses + (not right), not right
    record.save()


def next_return(player: int | None) -> date | None:
    later = PuzzleRecord.objects.filter(player=player or 0, due__gt=today())
    return later.order_by("due").values_list("due", flat=True).first()


def hand_over(guest: User, account: User) -> None:
    """Where both have tried a puzzle, the account's record stands."""
    tried = PuzzleRecord.objects.filter(player=account).values("puzzle")
    PuzzleRecord.objects.filter(player=guest).exclude(puzzle__in=tried).update(player=account)
