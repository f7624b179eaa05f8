"""The calendar of past days."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from common.calendar import FIRST_DAY, today
from games.models import DailyDeal

from .days import counted_days
from .months import calendar_of


@require_safe
def archive(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The month that a day is in."""
    now = today()
    first = (day or now).replace(day=1)
    dealt = DailyDeal.objects.filter(date__range=(FIRST_DAY, now)).order_by("date").values_list("date", flat=True)
    earliest = (dealt.first() or now).replace(day=1)
    if not earliest <= first <= now:
        raise Http404
    context = calendar_of(first, counted_days(player_id(request)))
    following = context["month"].last + timedelta(days=1)
    context |= {
        "earlier": (first - timedelta(days=1)).replace(day=1) if first > earliest else None,
        "later": following if following <= now else None,
    }
    return render(request, "leaderboards/archive.html", context)
