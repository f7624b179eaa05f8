"""The page from which races, circles and challenges are reached."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from accounts.limits import Limit
from accounts.players import player_id
from games.engine import VARIANTS

from .challenges.models import Attempt, Challenge
from .circles.models import Circle
from .races.models import Race

SHOWN = 8
INVITATIONS = Limit("invitations", gettext_lazy("Too many races, circles or challenges have been made."), 20, 600)


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    return render_friends(request)


def render_friends(request: HttpRequest, status: int = 200, **extra: Any) -> HttpResponse:
    player = player_id(request) or 0
    taken = Attempt.objects.filter(game__player=player).values_list("challenge", flat=True)
    made = Challenge.objects.filter(game__player=player).values_list("pk", flat=True)
    challenges = Challenge.objects.filter(pk__in=[*taken, *made]).select_related("game__player")
    context = {
        "variants": VARIANTS,
        "races": Race.objects.filter(racers__player=player).order_by("-created_at")[:SHOWN],
        "circles": Circle.objects.filter(members__player=player).order_by("name"),
        "challenges": challenges.order_by("-created_at")[:SHOWN],
    }
    return render(request, "leaderboards/friends.html", context | extra, status=status)
