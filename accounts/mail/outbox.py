"""Sending links by mail. A page stores the request, and a background job sends it."""

import logging
import re
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts.models import ConfirmationMail, Mail, ResetMail, User

from .links import confirmation_path, reset_path, site_address

log = logging.getLogger(__name__)
FIRST_WAIT = timedelta(seconds=5)  # it doubles after each failure
MOST_TRIES = 12  # which span nearly three hours
LONGEST_SENDING = timedelta(minutes=2)  # a sender that has not finished by now died with its process


def ask_for_link(kind: type[ResetMail | ConfirmationMail], address: str | EmailAddress, request: HttpRequest) -> None:
    """Asking again while a mail waits gives one mail, at once."""
    mail: Any = kind(address=address, site=site_address(request), language=translation.get_language())
    kind.objects.bulk_create(
        [mail],
        update_conflicts=True,
        unique_fields=["address"],
        update_fields=["site", "language", "due_at", "tries"],
    )
    if settings.EMAIL_BACKEND == "django.core.mail.backends.locmem.EmailBackend":  # no other process can fill it
        send_due()


def _next_due() -> ResetMail | ConfirmationMail | None:
    """First tries go first, so that mails which keep failing do not hold up a new one."""
    firsts = [
        kind.objects.filter(due_at__lte=timezone.now()).order_by("tries", "due_at").first()
        for kind in (ResetMail, ConfirmationMail)
    ]
    return min(filter(None, firsts), key=lambda mail: (mail.tries, mail.due_at), default=None)


def send_due() -> None:
    while mail := _next_due():
        # The row is this sender's while it has this time. No lock is held while the mail server answers.
        row, until = type(mail).objects.filter(pk=mail.pk), timezone.now() + LONGEST_SENDING
        if not row.filter(due_at=mail.due_at).update(due_at=until, tries=mail.tries + 1):
            continue
        claimed = row.filter(due_at=until)
        try:
            _send(mail)
        except Exception as error:
            reason = re.sub(r"\S+@\S+", "…", repr(error))
            if mail.tries + 1 < MOST_TRIES:
                log.warning("A mail was not sent, and will be tried again: %s", reason)
                claimed.update(due_at=timezone.now() + FIRST_WAIT * 2**mail.tries)
                continue
            log.error("A mail was given up after %s tries: %s", MOST_TRIES, reason)
        claimed.delete()


def _send(mail: ResetMail | ConfirmationMail) -> None:
    if isinstance(mail, ResetMail):
        for account in User.objects.with_email(mail.address).filter(is_active=True).order_by("pk"):
            _send_link(mail, "password_reset_key", account, account.email, reset_path(account))
    else:
        for address in EmailAddress.objects.filter(pk=mail.address_id, verified=False):
            _send_link(mail, "email_confirmation", address.user, address.email, confirmation_path(address))


def _send_link(mail: Mail, template: str, account: User, to: str, path: str) -> None:
    with translation.override(mail.language):
        subject, body = (
            render_to_string(f"account/email/{template}_{part}.txt", {"user": account, "link": mail.site + path})
            for part in ("subject", "message")
        )
    send_mail(subject.strip(), body.strip(), None, [to])
