"""Asking for a link that resets a password, and following it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.mail import outbox
from accounts.mail.addresses import AddressField, address_key
from accounts.mail.links import sends_mail
from accounts.models import ResetMail
from common.redirects import destination_of

KEY_COOKIE = "reset_key"
_KEY_IN_SESSION = "_password_reset_key"  # allauth's name


class AskForLinkForm(forms.Form):
    """It does not look the address up, so neither the answer nor its time shows whether an account has it."""

    email = AddressField(label=_("Email"))

    def clean_email(self) -> str:
        # Requests are counted by this text, so every spelling of an address must give the same.
        return address_key(self.cleaned_data["email"])

    def save(self, request: HttpRequest) -> None:
        if ratelimit.consume(request, action="reset_mail", key=self.cleaned_data["email"]):
            outbox.ask_for_link(ResetMail, self.cleaned_data["email"], request)


def _if_mail_is_sent(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if sends_mail():
            return view(request)
        return render(request, "account/no_mail.html", {"next": destination_of(request)})

    return guarded


ask_for_link = _if_mail_is_sent(allauth.password_reset)
link_asked_for = _if_mail_is_sent(allauth.password_reset_done)


def follow_link(request: HttpRequest, **link: Any) -> HttpResponse:
    """allauth's page, with the link's key waiting in a cookie. In the session it would lie in the database."""
    at_form = link["key"] == allauth.PasswordResetFromKeyView.reset_url_key
    if at_form and KEY_COOKIE in request.COOKIES:
        request.session[_KEY_IN_SESSION] = request.COOKIES[KEY_COOKIE]
    try:
        response: HttpResponse = allauth.password_reset_from_key(request, **link)
    finally:
        key = request.session.pop(_KEY_IN_SESSION, None)
    if key and not at_form:
        path, secure = reverse("account_reset_password"), settings.SESSION_COOKIE_SECURE
        response.set_cookie(KEY_COOKIE, key, path=path, secure=secure, httponly=True, samesite="Lax")
    return response
