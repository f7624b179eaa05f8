from datetime import date, timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.daily import today
from games.engine import VARIANTS, Variant
from games.models import DailyDeal

from .boards import Board

ROWS_ON_A_PAGE = 50
ROWS_IN_OVERVIEW = 3


def _excerpt(request: HttpRequest, board: Board, start: int, count: int) -> dict[str, Any]:
    """Some rows of a board, and the player's own if it is not among them."""
    rows, mine = board.rows(start, count), board.row_of(player_id(request))
    return {"board": board, "rows": rows, "mine": mine, "mine_apart": mine is not None and mine not in rows}


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    day = today()
    excerpts = [_excerpt(request, Board(variant, day), 0, ROWS_IN_OVERVIEW) for variant in VARIANTS]
    return render(request, "leaderboards/overview.html", {"day": day, "excerpts": excerpts})


@require_safe
def board(request: HttpRequest, variant: Variant, day: date | None = None) -> HttpResponse:
    now = today()
    day = day or now
    if day > now:
        raise Http404
    board = Board(variant.name, day)
    page = Paginator(range(board.size), ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    earlier = DailyDeal.objects.filter(variant=variant.name, date__lt=day).order_by("date").last()
    context = {
        "excerpt": _excerpt(request, board, (page.number - 1) * ROWS_ON_A_PAGE, ROWS_ON_A_PAGE),
        "page": page,
        "variant": variant,
        "variants": VARIANTS.values(),
        "day": day,
        "earlier": earlier and earlier.date,
        "later": day + timedelta(days=1) if day < now else None,
    }
    return render(request, "leaderboards/board.html", context)
