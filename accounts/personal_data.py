"""A player takes their data, or deletes their account."""

import math
from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from .common.downloads import json_download
from .common.limits import Limit
from .common.locks import delete_if_gameless, in_steps, lock_players
from .guests.merge import chosen_preferences, is_closed
from .mail.confirming import waiting_address
from .models import RecoveryCode, User
from .players import ensure_player
from .sign_in.confirmation import PasswordForm
from .signals import account_changed, account_closed, export_wanted, player_leaving

EXPORTS = Limit("exports", _("Too many downloads."), 3, 100)
REQUEST_SECONDS = 1.0  # how long a request works at erasing


@require_POST
@login_required
def export(request: HttpRequest) -> HttpResponseBase:
    player = ensure_player(request)
    EXPORTS.count(request, player.pk)
    data: dict[str, Any] = {
        "name": player.username,
        "email": player.email,
        "unconfirmed_email": waiting_address(player),
        "google": SocialAccount.objects.filter(user=player).values_list("uid", flat=True).first(),
        "joined": player.date_joined,
        "last_signed_in": player.last_login,
        "former_names": list(player.former_names.values_list("name_key", flat=True)),
        "reported_names": list(player.reported_names.values_list("name_key", flat=True)),
        "preferences": chosen_preferences(player),
    }
    for _receiver, part in export_wanted.send(User, player=player):
        data |= cast(dict[str, Any], part)
    return json_download(data, "solitaire.json")


def delete_player(pk: int) -> bool:
    """Close an account, take it off the boards and begin to erase it. False if games are left for the job."""
    if player := _close(pk):
        account_changed.send(User, account=player)
    return erase_player(pk, seconds=REQUEST_SECONDS)


@transaction.atomic
def _close(pk: int) -> User | None:
    """What is left has no name, address or password, and cannot sign in."""
    if (player := lock_players(pk).get(pk)) and not is_closed(player):
        player.username = player.name_key = None
        player.email, player.preferences = "", {}
        player.is_active = player.is_staff = player.is_superuser = False
        player.set_unusable_password()
        player.save()
        player.former_names.all().delete()
        player.doubted_names.all().delete()
        player.reported_names.clear()
        RecoveryCode.objects.filter(account=player).delete()
        EmailAddress.objects.filter(user=player).delete()
        SocialAccount.objects.filter(user=player).delete()
        LogEntry.objects.filter(content_type__model="user", object_id=str(pk)).update(object_repr=str(player))
        account_closed.send(User, account=player)
    return player


def erase_player(pk: int, among: QuerySet[User] | None = None, seconds: float = math.inf) -> bool:
    """With all their games, a few at a time, unless they are no longer `among` those to go. False if time ran out."""

    def step() -> bool:
        player = lock_players(pk).get(pk)
        if player is None or (among is not None and not among.filter(pk=pk).exists()):
            return True
        if any(deleted for _receiver, deleted in player_leaving.send(User, player=player)):
            return False
        return delete_if_gameless(player)

    return in_steps(step, seconds)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    form = PasswordForm(request, player)
    if form.is_valid():
        erased = delete_player(player.pk)
        logout(request)
        if erased:
            messages.success(request, _("Your account and all its games have been deleted."))
        else:
            messages.success(request, _("Your account has been deleted. The last of its games will be erased soon."))
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})
