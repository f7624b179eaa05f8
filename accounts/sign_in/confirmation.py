from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.common.limits import Limit
from accounts.models import User

TRIES = Limit("passwords", _("Too many tries."), 5, 100)
WRONG_PASSWORD = _("That is not your password.")


class PasswordForm(forms.Form):
    """For a change that somebody who has borrowed the phone must not make."""

    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, player: User, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request, self.player = request, player

    def clean_password(self) -> None:
        TRIES.count(self.request, self.player.pk)
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(WRONG_PASSWORD)
