"""An account's email address, which serves only to sign in and to reset its password."""

from allauth.account.models import EmailConfirmationHMAC
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.players import ensure_player
from accounts.sign_in import recovery_codes
from accounts.sign_in.confirmation import TRIES, PasswordForm
from common.limits import Limit

from . import confirming
from .addresses import AddressField, address_key
from .links import sends_mail

CHANGES = Limit("addresses", TRIES.too_many, 10, 100)


class EmailForm(PasswordForm):
    email = AddressField(label=_("Email"), help_text=_("Leave it empty to have no address."), required=False)
    field_order = ["email"]

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if address_key(address) not in ("", self.player.email_key) and not sends_mail():
            raise forms.ValidationError(_("This site sends no mail, so it cannot confirm a new address."))
        return address


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    waiting = confirming.waiting_address(player)
    form = EmailForm(request, player, initial={"email": waiting or player.email})
    if not form.is_valid():
        return render(request, "account/change_email.html", {"form": form, "waiting": waiting})
    CHANGES.count(request, player.pk)
    if address := form.cleaned_data["email"]:
        confirming.propose(request, player, address)
    else:
        confirming.remove_address(player)
        messages.warning(request, _("You have no email address now."))
        recovery_codes.give_if_needed(request, player)
    return redirect("account")


@require_POST
@login_required
def send_again(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    CHANGES.count(request, player.pk)
    if waiting := confirming.waiting_address(player):
        confirming.propose(request, player, waiting)
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """allauth's own page lets anybody confirm, and so a stranger who got the mail by a typo."""
    link = EmailConfirmationHMAC.from_key(key)
    address = link.email_address if link else None
    is_theirs = address is not None and address.user_id == request.user.pk
    if is_theirs and request.method == "POST":
        confirming.confirm(request, link)
        return redirect("account")
    return render(request, "account/confirm_email.html", {"address": address, "is_theirs": is_theirs})
