"""Sending password links. A page stores the request, and a thread beside the background jobs sends it."""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import close_old_connections
from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts.models import ResetMail, User

from .links import reset_path

log = logging.getLogger(__name__)
LOOK_EVERY = 1  # seconds
FIRST_WAIT = timedelta(seconds=5)  # it doubles after each failure
MOST_TRIES = 12  # which span nearly three hours
LONGEST_SENDING = timedelta(minutes=2)  # a sender that has not finished by now died with its process

_sending = threading.Lock()  # held by this process's sender


def ask_for_link(address: str, site: str, language: str) -> None:
    """Asking again while a mail waits gives one mail, at once."""
    ResetMail.objects.bulk_create(
        [ResetMail(address=address, site=site, language=language)],
        update_conflicts=True,
        unique_fields=["address"],
        update_fields=["site", "language", "due_at", "tries"],
    )
    if settings.EMAIL_BACKEND == "django.core.mail.backends.locmem.EmailBackend":  # no other process can fill it
        send_due()


def keep_sending() -> None:
    """Start this process's sender, unless it runs. Any number of processes can have one."""
    if not _sending.locked():
        threading.Thread(target=_send_for_ever, name="mail", daemon=True).start()


def _send_for_ever() -> None:
    with _sending:
        while True:
            try:
                send_due()
            except Exception:
                log.exception("Looking for mail to send failed")
                time.sleep(5 * LOOK_EVERY)
            close_old_connections()
            time.sleep(LOOK_EVERY)


def send_due() -> None:
    """First tries go first, so that mails which keep failing do not hold up a new one."""
    while mail := ResetMail.objects.filter(due_at__lte=timezone.now()).order_by("tries", "due_at").first():
        # The row is this sender's while it has this time. No lock is held while the mail server answers.
        until = timezone.now() + LONGEST_SENDING
        if not ResetMail.objects.filter(pk=mail.pk, due_at=mail.due_at).update(due_at=until, tries=mail.tries + 1):
            continue
        claimed = ResetMail.objects.filter(pk=mail.pk, due_at=until)
        try:
            for account in User.objects.with_email(mail.address).filter(is_active=True).order_by("pk"):
                _send_link(account, mail)
        except Exception as error:
            reason = repr(error).replace(mail.address, "…")
            if mail.tries + 1 < MOST_TRIES:
                log.warning("A mail was not sent, and will be tried again: %s", reason)
                claimed.update(due_at=timezone.now() + FIRST_WAIT * 2**mail.tries)
                continue
            log.error("A mail was given up after %s tries: %s", MOST_TRIES, reason)
        claimed.delete()


def delete_old_files() -> None:
    """Those that stand in for mails when there is no server, once their links have stopped working."""
    for path in (settings.DATA / "mail").glob("*.log"):
        if time.time() - path.stat().st_mtime > settings.PASSWORD_RESET_TIMEOUT:
            path.unlink(missing_ok=True)


def _send_link(account: User, mail: ResetMail) -> None:
    url = mail.site + reset_path(account)
    with translation.override(mail.language):
        subject, body = (
            render_to_string(
                f"account/email/password_reset_key_{part}.txt", {"user": account, "password_reset_url": url}
            )
            for part in ("subject", "message")
        )
    send_mail(subject.strip(), body.strip(), None, [account.email])
