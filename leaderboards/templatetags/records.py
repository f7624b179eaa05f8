"""Records and places on the pages of `games`, which cannot import this app."""

from typing import Any

from django import template
from django.core.paginator import Paginator

from accounts.models import User
from games.engine import Variant
from games.models import Game
from leaderboards.boards.board import Board
from leaderboards.boards.charts import DaysTimes
from leaderboards.boards.markup import bars_html, rows_html
from leaderboards.models import Result
from leaderboards.profile.records import Records
from leaderboards.results.share import share_text

register = template.Library()
WINS_ON_A_PAGE = 10


@register.inclusion_tag("leaderboards/standing.html")
def standing(game: Game) -> dict[str, Any]:
    """What a finished game counts for."""
    result = Result.objects.select_related("player").filter(game=game).first()
    context: dict[str, Any] = {"game": game, "result": result, "share_text": result and share_text(result)}
    if result and result.fair:
        records = Records(game.player_id, game.variant)
        context |= {"is_best": records.is_best(result), "records": records}
        if result.day:
            board = Board(result.variant, result.day)
            context |= {"rank": board.rank_of(result), "board": board, "times": result.won and DaysTimes(board, result)}
    return context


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


register.simple_tag(rows_html)
register.filter(bars_html)
