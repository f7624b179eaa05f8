"""The cover of a finished game: how it ended, what it counts for, and where to go next."""

from typing import Any

from common.calendar import today
from games.models import Game
from games.play.day import next_offer
from games.play.overview import has_had_a_ranked_deal
from games.render.scene import Scene
from leaderboards.boards.board import Board
from leaderboards.boards.charts import DaysTimes
from leaderboards.friends.endings import ending_of
from leaderboards.models import Result
from leaderboards.profile.records import Records
from leaderboards.results.share import loss_text, share_text
from leaderboards.season.standings import earned_by
from leaderboards.streaks.days import counted_days, streak_of
from leaderboards.streaks.making_up import day_made_up_by, mend_of

from .day import Day


def finished_cover(scene: Scene) -> dict[str, Any]:
    game = scene.game
    result: Result | None = getattr(game, "result", None)
    days = counted_days(game.player_id) if game.daily_id or game.kind == Game.Kind.OFFLINE else {}
    streak, made_up = streak_of(days).current, day_made_up_by(game, days)
    context = {
        "ending": ending_of(game),
        "result": result,
        "streak": game.won and (made_up or result) and streak,
        "made_up": made_up,
        "mend": made_up and mend_of(game.player_id, days),
    }
    return context | (_standing(result) if result and result.fair else {}) | _way_on(scene, result, streak)


def _standing(result: Result) -> dict[str, Any]:
    """A fair result beside its player's best, and on its day's board."""
    context: dict[str, Any] = {"best": Records(result.player_id, result.variant).best()}
    if result.day:
        board = Board(result.variant, result.day)
        rank = board.rank_of(result)
        context |= {"rank": rank, "board": board, "others": board.size - result.listed}
        if result.won:
            context |= {"times": DaysTimes(board, result), "earned": earned_by(result, board, rank)}
    return context


def _way_on(scene: Scene, result: Result | None, streak: int) -> dict[str, Any]:
    """What there is to share and, after a day's deal, which of today's to play next."""
    game = scene.game
    worth_telling = game.moves and not (result and result.ruling == Result.Ruling.VOID)
    text = share_text(result) if result else loss_text(game) if game.day else ""
    following, day_text = None, ""
    if game.day or (game.daily_id and has_had_a_ranked_deal(game.player_id)):
        now = Day(today(), game.player_id)
        following = now.lead if now.lead.can_be_played else next_offer(now.offers)
        if not following and now.played:
            day_text = now.text(streak)
        if game.day and worth_telling:
            its_day = now if game.day == now.date else Day(game.day, game.player_id)
            if its_day.lead.attempt == game:
                text = its_day.text(streak)
    return {
        "next": following,
        "text": text,
        "day_text": day_text,
        "why_no_review": scene.why_no_review,
        "shares_next": text and worth_telling and (game.won or scene.why_no_review) and not day_text,
    }
