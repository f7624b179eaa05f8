"""Records and places on the pages of `games`, which cannot import this app."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import template
from django.core.paginator import Paginator

from accounts.models import User
from common.calendar import today
from games.engine import Variant
from games.models import Game
from games.play.day import Offer, deal_of_the_day, next_offer, offers_on
from games.play.overview import has_had_a_ranked_deal
from games.render.words import clock_text
from leaderboards.boards.aims import FEW, moves_to_beat
from leaderboards.boards.board import Board, week_of
from leaderboards.boards.charts import DaysTimes
from leaderboards.boards.markup import bars_html, rows_html
from leaderboards.boards.turnout import turnout
from leaderboards.models import Result
from leaderboards.profile.day_card import day_text, has_news, place_of
from leaderboards.profile.finished import finished
from leaderboards.profile.records import Records
from leaderboards.profile.streaks import counted_days, day_made_up_by, mend_of, streak_of
from leaderboards.results.of_games import load_results
from leaderboards.results.share import loss_text, share_text
from leaderboards.season.standings import earned_by

register = template.Library()
WINS_ON_A_PAGE = 10


@register.inclusion_tag("leaderboards/standing.html")
def standing(game: Game) -> dict[str, Any]:
    """What a finished game counts for."""
    load_results([game])
    result = finished(game).result
    context: dict[str, Any] = {"game": game, "result": result}
    if game.won and (game.daily_id or game.kind == Game.Kind.OFFLINE):
        days = finished(game).days
        if made_up := day_made_up_by(game, days):
            context |= {"made_up": made_up, "mend": mend_of(game.player_id, days)}
        if made_up or result:
            context["streak"] = streak_of(days).current
    if result and result.fair:
        records = Records(game.player_id, game.variant)
        context |= {"is_best": records.is_best(result), "records": records}
        if result.day:
            board, rank = finished(game).place
            context |= {"rank": rank, "board": board, "others": board.size - result.listed}
            if result.won:
                context |= {"times": DaysTimes(board, result), "earned": earned_by(result, board, rank)}
    return context


@register.inclusion_tag("leaderboards/way_on.html")
def way_on(game: Game, why_no_review: str) -> dict[str, Any]:
    """The buttons under a finished game. After a day's deal, the main one leads to a missed day's, or today's next."""
    result = finished(game).result
    context: dict[str, Any] = {"game": game, "result": result, "why_no_review": why_no_review}
    is_void = result and result.ruling == Result.Ruling.VOID
    context["text"] = share_text(result) if result else loss_text(game) if game.day else ""
    if game.daily_id and game.won and game.kind == Game.Kind.PRACTICE:
        days = finished(game).days
        context["mend"] = day_made_up_by(game, days) and mend_of(game.player_id, days)
    if game.daily_id and has_had_a_ranked_deal(game.player_id):
        offers = offers_on(today(), game.player_id)
        lead = deal_of_the_day(today(), offers)
        context["next"] = lead if lead.can_be_played else next_offer(offers)
        if not context["next"] and has_news(offers):
            context["day_text"] = day_text(offers, streak_of(finished(game).days).current)
        if game.day and game.moves and not is_void:
            its_offers = offers if game.day == today() else offers_on(game.day, game.player_id)
            if (its_lead := deal_of_the_day(game.day, its_offers)).attempt == game:
                its_offers[game.variant] = its_lead._replace(attempt=game)  # whose place has been read
                context["text"] = day_text(its_offers, streak_of(finished(game).days).current, game.day)
    is_news = game.moves and not is_void and (game.won or why_no_review)
    context["shares_next"] = context["text"] and is_news and "day_text" not in context
    return context


@register.inclusion_tag("leaderboards/crowd.html")
def crowd(offer: Offer) -> dict[str, Any]:
    """How many have played one of today's deals, and what there is to beat or, afterwards, the player's place."""
    board = Board(offer.variant.name, today())
    context: dict[str, Any] = {"variant": board.variant, "played": turnout(board.variant, board.day)[0]}
    if offer.attempt and offer.is_over:
        return context | {"is_over": True, "place": place_of(offer.attempt)}
    times = board.fastest_times(FEW, without=0)
    aim = len(times) < FEW and moves_to_beat(board.variant, board.day)
    return context | {"times": " · ".join(map(clock_text, times)), "aim": aim}


@register.inclusion_tag("leaderboards/week.html")
def my_week(player: User | None, offers: dict[str, Offer]) -> dict[str, Any]:
    now, player_id = today(), player.pk if player else None
    won = counted_days(player_id)
    week, streak = (week_of(now)[0] + timedelta(days=number) for number in range(7)), streak_of(won).current
    marks, over = {day: won.get(day) for day in week}, [offer.is_over for offer in offers.values()]
    return {
        "today": now,
        "marks": tuple(marks.items()),
        "ways": set(marks.values()),
        "streak": streak,
        "today_counts": now in won,
        "some_over": any(over),
        "all_over": all(over),
        "mend": mend_of(player_id, won),
        "text": has_news(offers) and day_text(offers, streak),
    }


@register.inclusion_tag("leaderboards/records.html")
def my_records(player: User | None, variant: Variant, page: str) -> dict[str, Any]:
    if player is None:
        return {}
    records = Records(player.pk, variant.name)
    played, won = records.counts()
    pages = Paginator(range(won), WINS_ON_A_PAGE).get_page(page)
    context = {"player": player, "variant": variant, "records": records, "played": played, "won": won, "page": pages}
    if won:
        context |= {"fastest": records.fastest(), "latest": records.latest(pages[0], WINS_ON_A_PAGE)}
    return context


@register.simple_tag(name="load_results")
def _load_results(offers: Iterable[Offer]) -> str:
    load_results(offer.attempt for offer in offers if offer.attempt)
    return ""


register.simple_tag(rows_html)
register.filter(bars_html)
