from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

PAUSE = timedelta(days=7)
LONGEST_BREAK = timedelta(days=3)


class Upkeep(models.Model):
    """When the nightly jobs last ran on this database, in one row that backups leave out.

    With no row, or after a long break, the data is an old copy. Whatever looks abandoned in it may not be.
    """

    ran_at = models.DateTimeField()
    deletes_from = models.DateTimeField()

    def __str__(self) -> str:
        return f"deletes from {self.deletes_from}"

    @classmethod
    def paused_until(cls) -> datetime | None:
        now = timezone.now()
        running = cls.objects.filter(ran_at__gte=now - LONGEST_BREAK).first()
        deletes_from = running.deletes_from if running else now + PAUSE
        return deletes_from if deletes_from > now else None

    @classmethod
    def may_delete(cls) -> bool:
        """Each job that deletes by age asks first, which also notes that it has run."""
        until, now = cls.paused_until(), timezone.now()
        cls.objects.update_or_create(pk=1, defaults={"ran_at": now, "deletes_from": until or now})
        return until is None
