"""A race's page, which is its lobby and then its results, and the strip of progress above its tables."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts.nicknames import named_player, problem_text
from accounts.players import find_player, player_id
from games.engine import VARIANTS
from games.models import Game
from games.workers import wake
from leaderboards.friends import INVITATIONS, render_friends
from leaderboards.live import is_poll, unchanged, version_of

from . import running
from .models import Race, Racer
from .standings import best_first, standings_of

LOBBY = "lobby-"  # begins the version of a race that has not started


def version_of_race(pk: UUID) -> str:
    rows = list(Racer.objects.filter(race=pk).values_list("pk", "game__seq", "race__rematch"))
    return ("" if rows and rows[0][1] is not None else LOBBY) + version_of(rows)


def _page(request: HttpRequest, race: Race, version: str, problem: str = "") -> HttpResponse:
    standings, viewer = standings_of(race), player_id(request)
    mine = next((each.racer for each in standings if each.racer.player_id == viewer), None)
    if race.starts_at and is_poll(request) and request.GET["seen"].startswith(LOBBY):
        if mine and mine.game:
            return HttpResponseClientRedirect(mine.game.get_absolute_url())
        return HttpResponseClientRefresh()
    context = {
        "race": race,
        "standings": best_first(standings),
        "mine": mine,
        "is_host": mine is not None and mine == standings[0].racer,
        "version": version,
        "problem": problem,
        "link": request.build_absolute_uri(race.get_absolute_url()),
    }
    template = "races/live.html" if is_poll(request) else "races/race.html"
    return render(request, template, context, status=409 if problem else 200)


@never_cache
@require_safe
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    version = version_of_race(pk)
    return unchanged(request, version) or _page(request, get_object_or_404(Race, pk=pk), version)


@never_cache
@require_safe
def progress(request: HttpRequest, pk: UUID) -> HttpResponse:
    if answer := unchanged(request, version := version_of_race(pk)):
        return answer
    race = get_object_or_404(Race, pk=pk)
    context = {"race": race, "standings": standings_of(race), "viewer": player_id(request), "version": version}
    return render(request, "races/strip.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    if (variant := request.POST.get("variant", "")) not in VARIANTS:
        raise Http404
    try:
        player = named_player(request)
    except ValidationError as error:
        return render_friends(request, 400, problem=problem_text(error))
    INVITATIONS.count(request, player.pk)
    with transaction.atomic():
        running.join(race := Race.objects.create(variant=variant), player)
    return redirect(race)


def change(act: Callable[[HttpRequest, Race], Race | Game | str]) -> Callable[..., HttpResponse]:
    """Make a view that changes a locked race, and goes where `act` says or shows why not."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, pk: UUID) -> HttpResponse:
        with transaction.atomic():
            race = get_object_or_404(Race.objects.select_for_update(), pk=pk)
            try:
                return redirect(act(request, race))
            except ValidationError as error:
                problem = problem_text(error)
        return _page(request, race, version_of_race(pk), problem)

    return view


@change
def join(request: HttpRequest, race: Race) -> Race:
    running.join(race, named_player(request))
    return race


@change
def leave(request: HttpRequest, race: Race) -> str:
    race.racers.filter(player=player_id(request) or 0, game=None).delete()
    return "friends"


@change
def start(request: HttpRequest, race: Race) -> Race | Game:
    INVITATIONS.count(request, player_id(request))
    transaction.on_commit(lambda: wake("prepare_days"))
    running.start(race, player_id(request))
    return Game.objects.filter(racer__race=race, player=player_id(request) or 0).first() or race


@change
def rematch(request: HttpRequest, race: Race) -> Race:
    return running.rematch(race, find_player(request))
