"""The routes that start a game."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.players import ensure_player, player_id
from games.daily import prepare_deal, today
from games.engine import Unreadable, Variant, read_deck
from games.models import Game
from games.starting import start_again, start_daily, start_new, start_practice
from games.words import reason_text

from .pages import remember_setting, render_game_page


@require_POST
def todays_deal(request: HttpRequest, variant: Variant) -> HttpResponse:
    return redirect(start_daily(ensure_player(request), prepare_deal(today(), variant)))


@require_POST
def new_deal(request: HttpRequest, variant: Variant) -> HttpResponse:
    if "deck" in request.POST:
        return _typed_deal(request, variant, request.POST["deck"])
    player = ensure_player(request)
    remember_setting(player, variant)
    return redirect(start_new(player, variant))


def _typed_deal(request: HttpRequest, variant: Variant, typed: str) -> HttpResponse:
    try:
        deck = " ".join(read_deck(variant, typed))
    except Unreadable as error:
        shown = typed.encode(errors="replace").decode()  # some charsets can carry half a surrogate pair
        return render_game_page(request, variant, status=400, deck=shown, deck_error=reason_text(error))
    return redirect(start_practice(ensure_player(request), variant, deck))


@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk, player=player_id(request))
    # A copy of a game in play would be a way to try moves off the clock.
    return redirect(game if game.in_play else start_again(game.player, game))
