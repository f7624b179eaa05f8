"""An address waits as allauth's EmailAddress, and is the account's only once its link has been followed."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import ratelimit
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.locks import lock_players
from accounts.models import ConfirmationMail, User

from . import outbox
from .addresses import address_key, mailbox_key
from .links import sends_mail


def _waiting(account: User) -> QuerySet[EmailAddress]:
    """allauth may also hold an unverified copy of the address that the account has."""
    rows: QuerySet[EmailAddress] = EmailAddress.objects.filter(user=account, verified=False)
    return rows.exclude(email=account.email.lower())


def waiting_address(account: User) -> str:
    return _waiting(account).values_list("email", flat=True).first() or ""


def propose(request: HttpRequest, account: User, address: str) -> None:
    """Any address that the account has works until then. Nothing here asks whether another account has this one."""
    with transaction.atomic():
        if not (locked := lock_players(account.pk).get(account.pk)) or locked.is_guest:  # deleted just now
            return
        _waiting(locked).exclude(email=address).delete()
        if address_key(address) == locked.email_key:
            return
        row, _created = EmailAddress.objects.get_or_create(user=account, email=address)
        if not sends_mail():
            return
        if ratelimit.consume(request, action="confirm_email", key=mailbox_key(address)):
            outbox.ask_for_link(ConfirmationMail, row, request)
    messages.info(request, _("To confirm %(email)s, open the link that we mail to it.") % {"email": address})


def confirm(request: HttpRequest, link: EmailConfirmationHMAC) -> None:
    """allauth says how it went, but does not see that another account has the address in another spelling."""
    address = link.email_address
    try:
        with transaction.atomic():
            lock_players(address.user_id)
            is_taken = User.objects.with_email(address.email).exclude(pk=address.user_id).exists()
            if not is_taken and EmailAddress.objects.filter(pk=address.pk).exists():  # it may just have been withdrawn
                link.confirm(request)
    except IntegrityError:  # it went to somebody else a moment ago
        is_taken = True
    if is_taken:
        get_adapter().add_message(request, messages.ERROR, "account/messages/email_confirmation_failed.txt")


@transaction.atomic
def remove_address(account: User) -> None:
    """Links that were mailed to it stop working."""
    if locked := lock_players(account.pk).get(account.pk):
        locked.email = account.email = ""
        locked.save(update_fields=["email"])
    EmailAddress.objects.filter(user=account).delete()
