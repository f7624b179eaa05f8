"""The list of a player's finished games, each with the way to its replay and review."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.models import Game
from games.render.words import reason_text
from games.review.asking import early_review_refusal

GAMES_ON_A_PAGE = 20


def _why_no_review(game: Game) -> str:
    refusal = early_review_refusal(game)
    return reason_text(refusal) if refusal else ""


@never_cache
@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    finished = Game.objects.filter(player=player_id(request) or 0).exclude(status=Game.Status.PLAYING)
    latest = finished.select_related("result", "review", "daily").order_by("-played_at", "-created_at", "pk")
    page = Paginator(latest, GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "games": [(game, _why_no_review(game)) for game in page]}
    return render(request, "leaderboards/my_games.html", context)
