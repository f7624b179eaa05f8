"""Background jobs."""

from celery import shared_task

from common.repeats.models import SentForm

from .mail import outbox


@shared_task
def forget_sent_forms() -> None:
    SentForm.objects.forget_old()


@shared_task
def send_mail() -> None:
    outbox.send_due()
