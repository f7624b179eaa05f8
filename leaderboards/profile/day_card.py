"""A player's whole day as a few lines for a chat. It says nothing of the cards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.common.language import both_dates, digits, site_name
from accounts.players import player_id
from games.deals.calendar import today
from games.play.day import Offer, offers_on
from leaderboards.models import Result

from .streaks import days_won, streak_of

WON, HINTED, LOST, UNPLAYED = "🟩🟨🟥⬜"


def _square(offer: Offer) -> str:
    if offer.attempt is None or offer.attempt.in_play:
        return UNPLAYED
    result = getattr(offer.attempt, "result", None)
    if not offer.attempt.won or (result and result.ruling == Result.Ruling.VOID):
        return LOST
    return HINTED if offer.attempt.hinted else WON


def day_text(offers: dict[str, Offer], streak: int) -> str:
    """Short lines, since chat bubbles are narrow. Viber and Messenger would read * and _ as styles."""
    squares = "".join(map(_square, offers.values()))
    counts = {"won": digits(squares.count(WON) + squares.count(HINTED)), "deals": digits(len(squares))}
    site = site_name()
    lines = [f"♠ {site} · {both_dates(today(), 'j F')}", squares, _("Won %(won)s of %(deals)s") % counts]
    if streak:
        in_a_row = ngettext("%(count)s day in a row", "%(count)s days in a row", streak) % {"count": digits(streak)}
        lines[-1] += f" · 🔥 {in_a_row}"
    return "\n".join(lines)


@never_cache
@require_safe
def my_day(request: HttpRequest) -> HttpResponse:
    player = player_id(request)
    text = day_text(offers_on(today(), player), streak_of(days_won(player)).current)
    return render(request, "leaderboards/my_day.html", {"text": text, "link": request.build_absolute_uri("/")})
