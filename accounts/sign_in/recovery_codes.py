"""A code that stands in for an email address. It is made as a page shows it, so only its hash is ever stored."""

import secrets
from collections.abc import Callable
from typing import Any

from allauth.account.signals import password_changed, password_reset
from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from accounts.common.language import digits
from accounts.mail.links import sends_mail
from accounts.models import RecoveryCode, User
from accounts.players import opens_a_page

DIGITS = 16  # and no letters, since a player may have no Latin keyboard
_DUE = "recovery_code_due"  # in the session


def renew(request: HttpRequest) -> None:
    """The next page shows a new code. Any old one works until then."""
    request.session[_DUE] = True


@receiver(user_logged_in)
def give_if_needed(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if not (user.email and sends_mail()) and not RecoveryCode.objects.filter(account=user).exists():
        renew(request)


@receiver([password_changed, password_reset])
def _end_with_the_password(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Whoever knew the old password could have made the code."""
    RecoveryCode.objects.filter(account=user).delete()
    if request.user == user:
        give_if_needed(request, user)


@receiver(password_reset)
def shut_out_google(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Whoever took the account over could have linked their own."""
    if SocialAccount.objects.filter(user=user).delete()[0]:
        messages.info(request, _("Google no longer signs you in to this account."))


def code_to_show(request: HttpRequest) -> str:
    if not (isinstance(request.user, User) and opens_a_page(request) and request.session.pop(_DUE, False)):
        return ""
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    RecoveryCode.objects.update_or_create(account=request.user, defaults={"hashed": make_password(code)})
    vars(request)["shows_a_code"] = True
    return digits(" ".join(code[at : at + 4] for at in range(0, DIGITS, 4)))


def code_of(name: str, typed: str) -> RecoveryCode | None:
    """The stored code, if that is what was typed."""
    code = "".join(str(int(char)) for char in typed if char.isdecimal())
    stored = list(RecoveryCode.objects.filter(account__in=User.objects.known_as(name)).select_related("account"))
    if not stored:
        make_password(code)  # so that a name with no code takes as long
    return next((each for each in stored if check_password(code, each.hashed)), None)


class KeepCodeOutOfCaches:
    """So that Back does not show it to the next person who has the phone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if "shows_a_code" in vars(request):
            add_never_cache_headers(response)
        return response
