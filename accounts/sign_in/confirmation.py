import time
from typing import Any

from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY, get_authentication_records
from django import forms
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.limits import Limit

TRIES = Limit("passwords", _("Too many tries."), 5, 100)
WRONG_PASSWORD = _("That is not your password.")
SUSPENDED = _("Staff have suspended this account. You can still play as a guest.")
FRESH = 300  # seconds for which signing in with Google stands for a password


@receiver(user_logged_in)
def _keep_only_when(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """allauth notes who signed in, and a session on another phone can outlast its deleted account."""
    records = get_authentication_records(request, user)
    request.session[AUTHENTICATION_METHODS_SESSION_KEY] = [
        {"method": one["method"], "at": one["at"]} for one in records
    ]


class PasswordForm(forms.Form):
    """For a change that somebody who has borrowed the phone must not make.

    An account that Google made has no password, and must have signed in just now instead.
    """

    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    always_by_google = False

    def __init__(self, request: HttpRequest, player: User, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request, self.player, self.needs_google = request, player, False
        if self.always_by_google or not player.has_usable_password():
            del self.fields["password"]
            sign_ins = [
                each for each in get_authentication_records(request, player) if each["method"] == "socialaccount"
            ]
            self.needs_google = all(time.time() - each["at"] > FRESH for each in sign_ins)

    def clean(self) -> None:
        if self.needs_google:
            raise forms.ValidationError(_("First continue with Google, to show that this account is yours."))

    def clean_password(self) -> None:
        TRIES.count(self.request, self.player.pk)
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)
