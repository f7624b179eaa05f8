"""The routes that start a daily deal, or the same cards again."""

from datetime import date
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.players import ensure_player, player_id
from common.calendar import today
from common.limits import Limit
from games.engine import Variant
from games.fairness.watching import is_being_raced
from games.models import DailyDeal, Game
from games.play.new_games import start_again, start_daily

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
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk, player=player_id(request))
    if not game.in_play and is_being_raced(game):
        messages.info(request, _("These cards can be played again once the race is over."))
        return redirect(game)
    # A copy of a game in play would be a way to try moves off the clock.
    return redirect(game if game.in_play else start_again(starter(request), game))
