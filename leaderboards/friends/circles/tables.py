"""A circle's boards for the day and its table for the week."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Sum

from games.engine import VARIANTS
from leaderboards.boards.board import Board, Row, ShownRow, week_of
from leaderboards.models import RANKING, Result, Results

from .models import Circle, Member


class DayBoard(NamedTuple):
    """The members' rows, shaped as an `Excerpt` of the site's board is."""

    board: Board
    lines: list[ShownRow]
    mine: ShownRow | None
    mine_apart: bool = False


class WeekRow(NamedTuple):
    member: Member
    won: int
    ms: int


def weeks_results(circle: Circle, day: date) -> Results:
    players = circle.members.values("player")
    return Result.objects.filter(player__in=players, variant__in=list(VARIANTS), day__range=week_of(day), listed=True)


def days_boards(circle: Circle, day: date, viewer: int | None) -> list[DayBoard]:
    results = list(weeks_results(circle, day).filter(day=day).select_related("player").order_by(*RANKING))
    boards = []
    for variant in VARIANTS:
        ranked = enumerate((each for each in results if each.variant == variant), 1)
        if lines := {each.player_id: ShownRow.of(Row(rank, each), each.player.username) for rank, each in ranked}:
            boards.append(DayBoard(Board(variant, day), list(lines.values()), lines.get(viewer or 0)))
    return boards


def weeks_table(circle: Circle, members: Sequence[Member], day: date) -> list[WeekRow]:
    """Most daily deals won, and then least time over them."""
    wins = weeks_results(circle, day).wins().values_list("player").annotate(Count("pk"), Sum("ms"))
    figures = {player: (won, int(ms)) for player, won, ms in wins}
    standings = [WeekRow(member, *figures.get(member.player_id, (0, 0))) for member in members]
    return sorted(standings, key=lambda standing: (-standing.won, standing.ms))
