"""Review: where a finished game went wrong, and a way to win from there."""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.common.htmx import is_htmx
from accounts.common.limits import Limit
from accounts.players import player_id
from games.engine import Move, Position, make_move
from games.engine.notation import read_moves
from games.engine.tap import Tour
from games.hints import queue
from games.hints.questions import ask_for_review, review_of, review_refusal
from games.models import Game, Review
from games.play.history import history_of
from games.render.board import BoardMarkup
from games.render.game_words import move_name
from games.render.words import reason_text

from .table import SEARCHES

REVIEW_PAGES = Limit("reviews", gettext_lazy("Too many steps of a review have been asked for."), 240, 6000)
Made = tuple[Position, Move]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk, player=player_id(request))
    if request.method == "POST":
        SEARCHES.count(request, game.player_id)
        ask_for_review(game)
        return redirect("review", pk)
    REVIEW_PAGES.count(request, game.player_id)
    if refusal := review_refusal(game):
        return render(request, "games/review_wait.html", {"game": game, "refusal": reason_text(refusal)}, status=403)
    coming = queue.is_coming(game)  # asked first: the search is removed only after its review is stored
    found = review_of(game)
    if is_htmx(request):  # the waiting page asks whether to look again
        return HttpResponse(status=204) if coming and not found else HttpResponseClientRefresh()
    if found is None or found.depth is None:
        return render(request, "games/review_wait.html", {"game": game, "review": found, "coming": coming})
    return render(request, "games/review.html", _step(game, found, found.depth, request.GET.get("step")))


@lru_cache(maxsize=256)
def _turning_point(game: Game, depth: int) -> tuple[Position, Made | None, Made | None]:
    """A position, and the moves to it and from it. A finished game never changes, so its log is replayed once."""
    positions, played = history_of(game)
    before, after = ((positions[at], played[at]) if 0 <= at < len(played) else None for at in (depth - 1, depth))
    return positions[depth], before, after


def _step(game: Game, review: Review, depth: int, number: str | None) -> dict[str, Any]:
    position, last_good, first_bad = _turning_point(game, depth)
    line = read_moves(review.line)
    step = Paginator(range(len(line) + 1), 1).get_page(number)
    for move in line[: step.number - 1]:
        position = make_move(position, move)
    lit = line[step.number - 1] if step.has_next() else None
    return {
        "game": game,
        "review": review,
        "step": step,
        "steps": len(line),
        "board": BoardMarkup(position, Tour(), lit, playable=False).html(),
        "last_good": move_name(*last_good) if last_good else "",
        "first_bad": move_name(*first_bad) if first_bad else "",
        "advice": move_name(position, lit) if lit else "",
    }
