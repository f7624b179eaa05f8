"""Review: a finished game's chances, the moves that mattered, and a way to win."""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.common.fields import cleaned
from accounts.common.htmx import is_htmx
from accounts.common.limits import Limit
from accounts.players import player_id
from games.engine import Move, Position
from games.engine.key_moves import Finding, KeyMove
from games.engine.moves import after_moves, without_loops
from games.engine.notation import read_moves
from games.engine.tap import Tour
from games.hints import queue
from games.hints.questions import ask_for_review, review_of, review_refusal
from games.models import Game, Review
from games.play.history import History, history_of
from games.play.new_games import start_from
from games.render.board import BoardMarkup
from games.render.chart import Chart
from games.render.game_words import hint_text, pointed_move
from games.render.words import reason_text

from .play import starter
from .table import SEARCHES

REVIEW_PAGES = Limit("reviews", gettext_lazy("Too many steps of a review have been asked for."), 240, 6000)
LONGEST_REPLAYED = 2000  # moves, for “Try from here”
Made = tuple[Position, Move]  # a released name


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
        return HttpResponse(status=204) if coming and not (found and found.chances) else HttpResponseClientRefresh()
    if found is None or found.depth is None or (coming and found.chances is None):
        return render(request, "games/review_wait.html", {"game": game, "review": found, "coming": coming})
    if "move" in request.GET:
        return render(request, "games/review_move.html", _key_move(game, found, request.GET["move"]))
    if "step" in request.GET:
        return render(request, "games/review_line.html", _step(game, found, found.depth, request.GET["step"]))
    return render(request, "games/review.html", _summary(game, found, found.depth))


@require_POST
def try_from(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Practice, from after so many of the game's moves."""
    game = get_object_or_404(Game, pk=pk, player=player_id(request))
    if review_refusal(game):
        return redirect("review", pk)
    positions, moves = _history(game)
    made = cleaned(forms.IntegerField(min_value=0, max_value=len(moves) - game.won), request.POST.get("made"))
    if made is None:
        raise Http404
    return redirect(start_from(starter(request), game, without_loops(positions[0], moves[:made])[0][:LONGEST_REPLAYED]))


@lru_cache(maxsize=32)
def _history(game: Game) -> History:
    """A finished game never changes, so its log is replayed once."""
    return history_of(game)


def _told(game: Game, key_move: KeyMove) -> dict[str, Any]:
    positions, moves = _history(game)
    position, better = positions[key_move.made], read_moves(key_move.better)
    return key_move._asdict() | {
        "number": key_move.made + 1,
        "played": pointed_move(position, moves[key_move.made]),
        "advice": hint_text(position, better) if better else "",
        "lit": better[0] if better else moves[key_move.made],
    }


def _key_moves(review: Review) -> list[KeyMove]:
    return [KeyMove(*fields) for fields in review.key_moves or ()]


def _summary(game: Game, review: Review, depth: int) -> dict[str, Any]:
    positions, moves = _history(game)
    key_moves = _key_moves(review)
    return {
        "game": game,
        "review": review,
        "chart": Chart.of(review.chances, key_moves) if review.chances and moves else None,
        "key_moves": [_told(game, key_move) for key_move in key_moves],
        "made_a_mistake": any(key_move.finding == Finding.MISTAKE for key_move in key_moves),
        "last_good": pointed_move(positions[depth - 1], moves[depth - 1]) if depth else "",
        "first_bad": pointed_move(positions[depth], moves[depth]) if depth < len(moves) else "",
        "par": game.played_variant.rules.grading(game.played_variant).par,
    }


def _key_move(game: Game, review: Review, number: str) -> dict[str, Any]:
    key_move = next((each for each in _key_moves(review) if str(each.made + 1) == number), None)
    if key_move is None:
        raise Http404
    told = _told(game, key_move)
    board = BoardMarkup(_history(game).positions[key_move.made], Tour(), told["lit"], playable=False).html()
    return {"game": game, "move": told, "board": board}


def _step(game: Game, review: Review, depth: int, number: str) -> dict[str, Any]:
    line = read_moves(review.line)
    step = Paginator(range(len(line) + 1), 1).get_page(number)
    position, rest = after_moves(_history(game).positions[depth], line[: step.number - 1]), line[step.number - 1 :]
    return {
        "game": game,
        "step": step,
        "steps": len(line),
        "board": BoardMarkup(position, Tour(), rest[0] if rest else None, playable=False).html(),
        "advice": hint_text(position, rest) if rest else "",
    }
