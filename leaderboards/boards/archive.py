"""The calendar of past days."""

from calendar import SUNDAY, Calendar
from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import player_id
from games.deals.calendar import FIRST_DAY, today
from games.models import DailyDeal
from leaderboards.models import Result


@require_safe
def archive(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The month that a day is in."""
    now = today()
    first = (day or now).replace(day=1)
    dealt = DailyDeal.objects.filter(date__range=(FIRST_DAY, now)).order_by("date").values_list("date", flat=True)
    earliest = (dealt.first() or now).replace(day=1)
    if not earliest <= first <= now:
        raise Http404
    following = (first + timedelta(days=31)).replace(day=1)
    wins = Result.objects.wins().filter(player=player_id(request) or 0, day__gte=first, day__lt=following)
    context = {
        "first": first,
        "last": following - timedelta(days=1),
        "today": now,
        "weeks": Calendar(SUNDAY).monthdatescalendar(first.year, first.month),
        "dealt": set(dealt.filter(date__gte=first, date__lt=following)),
        "won": set(wins.values_list("day", flat=True)),
        "earlier": (first - timedelta(days=1)).replace(day=1) if first > earliest else None,
        "later": following if following <= now else None,
    }
    return render(request, "leaderboards/archive.html", context)
