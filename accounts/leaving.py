"""A player takes their data, or deletes their account."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from .confirming import PasswordForm
from .joining import chosen_preferences
from .limits import Limit
from .locks import delete_if_gameless, in_steps, lock_players
from .models import User
from .players import ensure_player
from .signals import export_wanted, player_leaving
from .streaming import json_download

EXPORTS = Limit("exports", _("Too many downloads."), 3, 100)


@require_POST
@login_required
def export(request: HttpRequest) -> HttpResponseBase:
    player = ensure_player(request)
    EXPORTS.count(request, player.pk)
    data: dict[str, Any] = {
        "name": player.username,
        "email": player.email,
        "joined": player.date_joined,
        "preferences": chosen_preferences(player),
    }
    for _receiver, part in export_wanted.send(User, player=player, streamed=True):
        data |= cast(dict[str, Any], part)
    return json_download(data, "solitaire.json")


def delete_player(pk: int, among: QuerySet[User] | None = None) -> None:
    """With all their games, a few at a time. It stops if the player is no longer `among` those who should go."""

    def step() -> bool:
        player = lock_players(pk).get(pk)
        if player is None or (among is not None and not among.filter(pk=pk).exists()):
            return True
        if any(deleted for _receiver, deleted in player_leaving.send(User, player=player)):
            return False
        return delete_if_gameless(player)

    in_steps(step)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    form = PasswordForm(request, player)
    if form.is_valid():
        delete_player(player.pk)
        logout(request)
        messages.success(request, _("Your account and all its games have been deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})
