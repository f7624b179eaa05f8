"""The pages of the boards."""

from collections.abc import Sequence
from datetime import date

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

from .attempts import attempts_of
from .boards import Board, Span
from .charts import DaysTimes
from .excerpts import Excerpt
from .live import is_poll, unchanged, version_of
from .models import Tally

ROWS_ON_A_PAGE = 50
ROWS_IN_OVERVIEW = 3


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
    attempts = attempts_of(player_id(request), day, VARIANTS)
    excerpts = [Excerpt(board, 0, ROWS_IN_OVERVIEW, attempts[board.variant].result) for board in boards]
    context = {
        "day": day,
        "today": now,
        "version": version,
        "tiles": list(zip(excerpts, attempts.values(), strict=True)),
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
    dealt = DailyDeal.objects.filter(variant=variant.name).order_by("date").values_list("date", flat=True)
    player, attempts = player_id(request), None
    offered = now if board.is_current else board.day
    if (board.is_current or span == Span.DAY) and dealt.filter(date=offered).exists():
        attempts = attempts_of(player, offered, [variant.name])[variant.name]
    if span == Span.DAY:
        best = attempts.result if attempts else None
    else:
        best = board.results_of(player).first() if player else None
    excerpt = Excerpt(board, (page.number - 1) * ROWS_ON_A_PAGE, ROWS_ON_A_PAGE, best)
    mine = excerpt.mine
    context = {
        "board": board,
        "excerpt": excerpt,
        "page": page,
        "today": now,
        "version": version,
        "times": DaysTimes(board, mine.result) if mine and mine.result.won else None,
        "my_page": mine and (mine.rank - 1) // ROWS_ON_A_PAGE + 1,
        "spans": [Board(variant.name, board.day, each) for each in Span],
        "others": [Board(other, board.day, span) for other in VARIANTS],
        "attempts": attempts,
    }
    first, last = board.days
    if span != Span.ALL_TIME and (earlier := dealt.filter(date__lt=first).last()):
        context["earlier"] = Board(variant.name, earlier, span)
    if not board.is_current and (later := dealt.filter(date__gt=last, date__lte=now).first()):
        context["later"] = Board(variant.name, later, span)
    return render(request, f"leaderboards/board{'_live' if is_poll(request) else ''}.html", context)
