"""A win under 100 ms a move stays a win, but is held off boards and records."""

import pytest

from tests.players import AT_NOON, Player, later, winner, winning_line

pytestmark = AT_NOON
MOVES = len(winning_line())


def test_a_win_that_is_too_fast_is_held():
    player = winner("quick", MOVES / 10 - 0.001)
    assert "held off boards and records" in player.look().text
    assert player.board().rows == player.board().my_rows == []
    assert player.records().figures == {"Played": "1", "Won": "1", "Best time": "–"}


def test_a_tenth_of_a_second_a_move_is_slow_enough():
    assert winner("quick", MOVES / 10).board().rows == [(1, "quick", MOVES * 100)]


@pytest.mark.parametrize(("short_by", "listed"), [(0, True), (0.001, False)])
def test_the_moves_of_finish_are_left_out(short_by, listed):
    player = Player("quick")
    player.today()
    with later((MOVES - 10) / 10 - short_by):
        assert player.act(*winning_line()[:-10], "finish").state == "won"
    assert bool(player.board().rows) == listed
