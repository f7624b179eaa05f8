"""What opens an account besides its password. Whoever changes the password is told, in case one is a stranger's."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.mail.links import sends_mail
from accounts.models import User

from . import recovery_codes


def has_google(account: User) -> bool:
    return bool(settings.GOOGLE_SERVER and SocialAccount.objects.filter(user=account).exists())


def after_new_password(account: User) -> str:
    others = []
    if account.email and sends_mail():
        others.append(_("A link mailed to %(email)s can still open this account.") % {"email": account.email})
    if has_google(account):
        others.append(_("Google still signs in to this account."))
    return " ".join([_("Other phones are signed out, and no earlier recovery code works."), *others])


@receiver(password_changed)
def tell_of_change(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """For a player who stays signed in."""
    recovery_codes.give_if_needed(request, user)
    messages.info(request, after_new_password(user))


@receiver(password_reset)
def tell_of_reset(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Whoever took the account over could have added their own Google, but not to an account that Google made."""
    if not user.made_by_google and SocialAccount.objects.filter(user=user).delete()[0]:
        messages.info(request, _("Google no longer signs you in to this account."))
    messages.info(request, after_new_password(user))
