"""Every count of wins agrees on what one is."""

import pytest

from common.calendar import today
from games.engine.scores import WIN
from games.models import Game
from leaderboards.boards.board import Board
from leaderboards.boards.turnout import turnout
from leaderboards.models import Result
from leaderboards.results.storage import rule_on
from leaderboards.wins import is_win, wins
from tests.players import AT_NOON, winner

pytestmark = AT_NOON


@pytest.mark.parametrize(("ruling", "count"), [(Result.Ruling.RELEASED, 1), (Result.Ruling.VOID, 0)])
def test_a_void_result_is_a_win_nowhere(ruling, count):
    player = winner("me")
    rule_on(result := Result.objects.get(), ruling)
    counts = [
        is_win(result.piles, result.ruling),
        Result.objects.wins().count(),
        Game.objects.filter(wins("result__")).count(),
        turnout("klondike-1", today())[1],
        len(Board("klondike-1", today()).fastest_times(5, without=0)),
        int(player.records().figures["Won"]),
        int(player.get("/").root.having("data-streak")[0]["data-streak"]),
    ]
    assert counts == [count] * 7


def test_a_score_is_no_win():
    winner("me", variant="accordion")
    Result.objects.update(piles=WIN + 1)
    assert (is_win(WIN + 1), Result.objects.wins().count(), turnout("accordion", today())) == (False, 0, (1, 0))
