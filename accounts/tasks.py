"""Background jobs."""

from celery import shared_task

from .repeats.models import SentForm


@shared_task
def forget_sent_forms() -> None:
    SentForm.objects.forget_old()
