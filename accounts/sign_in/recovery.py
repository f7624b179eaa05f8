"""The pages for using a recovery code, getting a new one, and choosing a password without the old one."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import login, password_validation, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts.locks import lock_players
from accounts.mail.addresses import LONGEST
from accounts.models import RecoveryCode, User
from accounts.players import ensure_player
from common.limits import Limit
from common.redirects import destination_of, go_back, page_of

from . import recovery_codes, ways_in
from .confirmation import SUSPENDED, PasswordForm
from .passwords import new_password_field

# Not for each account, or a stranger could keep its owner out. A code is too long to guess.
TRIES = Limit("recovery", _("Too many tries."), 0, 20)
WRONG_CODE = _("That name and code do not match.")


class RecoveryForm(forms.Form):
    login = forms.CharField(label=_("Name"), max_length=LONGEST, widget=forms.TextInput({"autocomplete": "username"}))
    code = forms.CharField(
        label=_("Recovery code"), widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "one-time-code"})
    )
    password1 = new_password_field()

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean(self) -> None:
        if self.errors:
            return
        TRIES.count(self.request)
        if not (code := recovery_codes.code_of(self.cleaned_data["login"], self.cleaned_data["code"])):
            raise forms.ValidationError(WRONG_CODE)
        if not code.account.is_active:
            raise forms.ValidationError(SUSPENDED)
        self.stored = code
        try:
            password_validation.validate_password(self.cleaned_data["password1"], code.account)
        except forms.ValidationError as error:
            self.add_error("password1", error)

    def spend(self) -> User | None:
        """None if another request has just used the code."""
        account = self.stored.account
        account.set_password(self.cleaned_data["password1"])
        with transaction.atomic():
            lock_players(account.pk)
            if not RecoveryCode.objects.filter(account=account, seed=self.stored.seed, hashed=self.stored.hashed):
                self.add_error(None, WRONG_CODE)
                return None
            account.save(update_fields=["password"])
        return account


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if form.is_valid() and (account := form.spend()):
        get_adapter().forget_wrong_passwords(account)
        login(request, account)
        messages.success(request, _("Your password has been changed, and that code is used up."))
        ways_in.tell_of_reset(request, account)
        return go_back(destination_of(request))
    return render(request, "account/recover.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_code(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(request, ensure_player(request))
    if form.is_valid():
        recovery_codes.renew(request, form.player)
        return redirect("account")
    return render(request, "account/new_code.html", {"form": form})


@require_POST
def code_saved(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        recovery_codes.note_saved(request, request.user, request.POST.get("mark", ""))
    return go_back(page_of(request))


class SetPasswordForm(PasswordForm):
    password1 = new_password_field()
    always_by_google = True

    def clean_password1(self) -> Any:
        password_validation.validate_password(self.cleaned_data["password1"], self.player)
        return self.cleaned_data["password1"]


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def set_password(request: HttpRequest) -> HttpResponse:
    """Where Google made the account, it also replaces a password, which a borrower of the phone could have chosen."""
    if (account := ensure_player(request)).has_usable_password() and not account.made_by_google:
        return redirect("account_change_password")
    form = SetPasswordForm(request, account)
    if form.is_valid():
        account.set_password(form.cleaned_data["password1"])
        account.save(update_fields=["password"])
        update_session_auth_hash(request, account)
        messages.success(request, _("You can now sign in with your name and this password too."))
        ways_in.tell_of_change(request, account)
        return redirect("account")
    return render(request, "account/password_set.html", {"form": form})
