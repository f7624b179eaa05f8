"""A player's day as a few lines for a chat. It says nothing of the cards, and nothing of what was not played."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_id
from common.calendar import today
from common.language import both_dates, digits, site_name
from games.models import Game
from games.play.day import Offer, deal_of_the_day, number_of, offers_on
from games.render.game_words import score_text, variant_name
from games.render.words import clock_text
from leaderboards.models import Result

from .finished import finished
from .streaks import days_won, streak_of


def _outcome(game: Game) -> str:
    result = finished(game).result
    if result and result.ruling == Result.Ruling.VOID:
        return _("Played")
    if game.won and game.hinted:
        return _("Won with hints")
    if game.won:
        return _("Won") if result and result.held else _("Won in %(time)s") % {"time": clock_text(game.banked_ms)}
    return score_text(game.played_variant, game.score) if game.score and not game.hinted else _("Played")


def place_of(game: Game) -> str:
    """Only one that anybody can see on the board. The last is not told as the last."""
    result = finished(game).result
    if not (result and result.listed):
        return ""
    board, rank = finished(game).place
    figures = {"place": digits(rank), "size": digits(board.size)}
    return (_("Place %(place)s of %(size)s") if rank < board.size else _("Place %(place)s")) % figures


def _played(offers: dict[str, Offer]) -> list[Game]:
    return [offer.attempt for offer in offers.values() if offer.attempt and offer.is_over and offer.attempt.moves]


def has_news(offers: dict[str, Offer]) -> bool:
    return bool(_played(offers))


def day_text(offers: dict[str, Offer], streak: int, day: date | None = None) -> str:
    """Short lines, since chat bubbles are narrow. Viber and Messenger would read * and _ as styles."""
    day = day or today()
    lead, played = deal_of_the_day(day, offers), _played(offers)
    lines = [f"♠ {site_name()} #{digits(number_of(day) or '')} · {both_dates(day, 'j F')}"]
    if lead.attempt and lead.attempt in played:
        played.remove(lead.attempt)
        lines += filter(None, [_outcome(lead.attempt), place_of(lead.attempt)])
    if streak:
        in_a_row = ngettext("%(count)s day in a row", "%(count)s days in a row", streak) % {"count": digits(streak)}
        lines.append(f"🔥 {in_a_row}")
    return "\n".join([*lines, *(f"{variant_name(game.played_variant)}: {_outcome(game)}" for game in played)])


@never_cache
@require_safe
def my_day(request: HttpRequest) -> HttpResponse:
    player = player_id(request)
    text = day_text(offers_on(today(), player), streak_of(days_won(player)).current)
    return render(request, "leaderboards/my_day.html", {"text": text, "link": request.build_absolute_uri("/")})
