"""Background jobs."""

from typing import Any

from celery import shared_task
from celery.signals import worker_ready

from common.repeats.models import SentForm

from .mail import outbox


@shared_task
def forget_sent_forms() -> None:
    SentForm.objects.forget_old()


@shared_task
def send_mail() -> None:
    """Returns at once, and leaves a thread of this process sending."""
    outbox.keep_sending()


@worker_ready.connect
def send_mail_beside_the_pool(**kwargs: Any) -> None:
    """In the worker's main process, so that mail and searches never wait for each other."""
    outbox.keep_sending()
