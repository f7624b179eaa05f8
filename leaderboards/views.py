"""The pages of the boards."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.daily import today
from games.engine import VARIANTS, Variant
from games.models import DailyDeal

from .boards import Board, Span
from .charts import DaysTimes
from .live import is_poll, unchanged, version_of
from .models import Tally

ROWS_ON_A_PAGE = 50
ROWS_IN_OVERVIEW = 3


def _excerpt(request: HttpRequest, board: Board, start: int, count: int) -> dict[str, Any]:
    """Some rows of a board, and the player's own if it is not among them."""
    rows, mine = board.rows(start, count), board.row_of(player_id(request))
    return {"board": board, "rows": rows, "mine": mine, "mine_apart": mine is not None and mine not in rows}


def _version(boards: Sequence[Board], now: date) -> str:
    tallies = Tally.objects.filter(board__in=[board.key for board in boards])
    return version_of(now, tallies.aggregate(Sum("changes")))


def _day_shown(day: date | None, now: date) -> date:
    if day and not date(1900, 1, 1) <= day <= now:
        raise Http404
    return day or now


@never_cache
@require_safe
def overview(request: HttpRequest, day: date | None = None) -> HttpResponse:
    now = today()
    day = _day_shown(day, now)
    boards = [Board(variant, day) for variant in VARIANTS]
    if answer := unchanged(request, version := _version(boards, now)):
        return answer
    context = {
        "day": day,
        "today": now,
        "version": version,
        "excerpts": [_excerpt(request, board, 0, ROWS_IN_OVERVIEW) for board in boards],
        "dealt": set(DailyDeal.objects.filter(date=day).values_list("variant", flat=True)),
    }
    return render(request, f"leaderboards/overview{'_live' if is_poll(request) else ''}.html", context)


@never_cache
@require_safe
def board(request: HttpRequest, variant: Variant, day: date | None = None, span: Span = Span.DAY) -> HttpResponse:
    now = today()
    board = Board(variant.name, _day_shown(day, now), span)
    if answer := unchanged(request, version := _version([board], now)):
        return answer
    page = Paginator(range(board.size), ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    excerpt = _excerpt(request, board, (page.number - 1) * ROWS_ON_A_PAGE, ROWS_ON_A_PAGE)
    mine = excerpt["mine"] and excerpt["mine"].result
    dealt = DailyDeal.objects.filter(variant=variant.name).order_by("date").values_list("date", flat=True)
    first, last = board.days
    context = {
        "board": board,
        "excerpt": excerpt,
        "page": page,
        "today": now,
        "version": version,
        "times": DaysTimes(board, mine) if mine and mine.won and span == Span.DAY else None,
        "spans": [Board(variant.name, board.day, each) for each in Span],
        "others": [Board(other, board.day, span) for other in VARIANTS],
        "can_practise": span == Span.DAY and dealt.filter(date=board.day).exists(),
    }
    for name, days in {"earlier": dealt.filter(date__lt=first).reverse(), "later": dealt.filter(date__gt=last)}.items():
        found = days.filter(date__lte=now).first()
        context[name] = found and Board(variant.name, found, span)
    return render(request, f"leaderboards/board{'_live' if is_poll(request) else ''}.html", context)
