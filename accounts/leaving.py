"""A player takes their data, or deletes their account."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from .confirming import PasswordForm
from .limits import Limit
from .models import User
from .players import ensure_player
from .signals import export_wanted

EXPORTS = Limit("exports", _("Too many downloads."), 3, 100)


@require_POST
@login_required
def export(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    EXPORTS.count(request, player.pk)
    data: dict[str, Any] = {
        "name": player.username,
        "email": player.email,
        "joined": player.date_joined,
        "preferences": player.preferences,
    }
    for _receiver, part in export_wanted.send(User, player=player):
        data |= cast(dict[str, Any], part)
    headers = {"Content-Disposition": 'attachment; filename="solitaire.json"'}
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False, "indent": 1})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    form = PasswordForm(request, player)
    if form.is_valid():
        player.delete()
        logout(request)
        messages.success(request, _("Your account and all its games have been deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})
