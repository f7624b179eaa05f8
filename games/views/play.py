"""The routes that start a game."""

from datetime import date
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import ensure_player, player_id
from common.calendar import today
from common.fields import valid_data
from common.limits import Limit
from games.engine import Variant
from games.fairness.watching import is_being_raced
from games.models import DailyDeal, Game
from games.play.new_games import start_again, start_daily, start_new, start_practice, start_winnable
from games.render.words import grade_name
from games.workers import wake

from .forms import TypedDealForm, WinnableForm, check_offered
from .pages import remember_setting, remember_winnable, render_game_page, usual_grade, winnable_field

NEW_GAMES = Limit("games", gettext_lazy("Too many games have been started."), 60, 3000)


def starter(request: HttpRequest) -> User:
    """The player, if they may start another game."""
    player = ensure_player(request)
    NEW_GAMES.count(request, player.pk)
    return player


@require_POST
def todays_deal(request: HttpRequest, variant: Variant) -> HttpResponse:
    daily = DailyDeal.objects.filter(date=today(), variant=variant.name).first()
    # The home page says that it is being prepared.
    return redirect(start_daily(starter(request), daily) if daily else "home")


@require_POST
def days_deal(request: HttpRequest, variant: Variant, day: date) -> HttpResponse:
    daily = get_object_or_404(DailyDeal, date=day, date__lte=today(), variant=variant.name)
    return redirect(start_daily(starter(request), daily))


@require_POST
def new_deal(request: HttpRequest, variant: Variant) -> HttpResponse:
    if "deck" in request.POST or "number" in request.POST:
        return _typed_deal(request, variant)
    form = WinnableForm(request.POST)
    try:
        grade = valid_data(form)["grade"]
        check_offered(variant, "" if "nearest" in request.POST else grade)
    except ValidationError as error:
        return render_game_page(request, variant, status=400, problem=error.messages[0])
    player = starter(request)
    remember_setting(player, variant)
    remember_winnable(request, player)
    if not (winnable_field(request) and player.preferences.get("winnable")):
        return redirect(start_new(player, variant))
    game = start_winnable(player, variant, grade := usual_grade(player, variant))
    wake("prepare_days")
    if game:
        if grade and game.grade != grade:
            other = _("No %(grade)s deal was ready, so this is another that can be won.")
            messages.info(request, other % {"grade": grade_name(grade)})
        return redirect(game)
    problem = _("No winnable deal is ready just now. Try again in a minute, or take a random one.")
    return render_game_page(request, variant, status=503, problem=problem)


def _typed_deal(request: HttpRequest, variant: Variant) -> HttpResponse:
    if not (form := TypedDealForm(request.POST, variant)).is_valid():
        return render_game_page(request, variant, 400, **form.refusal())
    return redirect(start_practice(starter(request), variant, form.deck))


@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk, player=player_id(request))
    if not game.in_play and is_being_raced(game):
        messages.info(request, _("These cards can be played again once the race is over."))
        return redirect(game)
    # A copy of a game in play would be a way to try moves off the clock.
    return redirect(game if game.in_play else start_again(starter(request), game))
