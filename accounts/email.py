"""An account's email address, which serves only to reset its password."""

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from .confirming import PasswordForm
from .models import User
from .players import ensure_player

EMAIL_TAKEN = _("Another account has that email address.")


class EmailForm(PasswordForm):
    email = forms.EmailField(label=_("Email"), required=False, max_length=254)
    field_order = ["email"]


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    form = EmailForm(request, player, initial={"email": player.email})
    if form.is_valid():
        email = form.cleaned_data["email"].lower()
        if email and User.objects.filter(email=email).exclude(pk=player.pk).exists():
            form.add_error("email", EMAIL_TAKEN)
        else:
            player.email = email
            player.save(update_fields=["email"])
            EmailAddress.objects.filter(user=player).delete()  # allauth's copy would go on getting reset links
            messages.success(request, _("Your email address has been changed."))
            return redirect("account")
    return render(request, "account/change_email.html", {"form": form})
