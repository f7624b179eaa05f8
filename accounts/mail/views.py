"""An account's email address, which serves only to sign in and to reset its password."""

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.common.locks import lock_players
from accounts.models import User
from accounts.players import ensure_player
from accounts.sign_in import recovery_codes
from accounts.sign_in.confirmation import PasswordForm

from .addresses import AddressField

ADDRESS_HELP = _("Used only to sign in and to reset a forgotten password.")
EMAIL_TAKEN = _("Another account has that email address.")


class EmailForm(PasswordForm):
    email = AddressField(label=_("Email"), required=False)
    field_order = ["email"]


def _give_address(player: User, address: str) -> bool:
    """False if it is another account's."""
    holders = list(User.objects.with_email(address))
    if holders and player not in holders:
        return False
    try:
        with transaction.atomic():
            account = lock_players(player.pk).get(player.pk)
            if account:
                account.email = player.email = address
                account.save(update_fields=["email"])
                EmailAddress.objects.filter(user=account).delete()  # with allauth's copy, old links stop working
    except IntegrityError:  # it went to somebody else a moment ago
        return False
    return True


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    form = EmailForm(request, player, initial={"email": player.email})
    if form.is_valid():
        if _give_address(player, form.cleaned_data["email"]):
            if form.cleaned_data["email"]:
                messages.success(request, _("Your email address has been changed."))
            else:
                messages.warning(request, _("You have no email address now."))
                recovery_codes.give_if_needed(request, player)
            return redirect("account")
        form.add_error("email", EMAIL_TAKEN)
    return render(request, "account/change_email.html", {"form": form})
