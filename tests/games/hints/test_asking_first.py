"""A hint never costs a ranked attempt by surprise."""

import pytest

from common.limits import Limit
from games.views import table
from tests.players import AT_NOON, Player

pytestmark = AT_NOON


def asks(page):
    (button,) = page.root.having("data-control", "hint")
    questions = page.root.having("id", "ask-hint")
    assert ("formaction" in button) == (not questions)
    return " ".join(question.text for question in questions)


@pytest.mark.parametrize(("start", "cost"), [(Player.today, "leaderboard"), (Player.new, "best time")])
def test_the_page_asks_once_in_a_game_that_counts(start, cost):
    player = Player()
    assert cost in asks(start(player))
    assert "open" in player.get(player.url, ask="hint").root.having("id", "ask-hint")[0]
    assert "data-hinted" not in player.look().table
    assert "data-hinted" in player.press("hint").table
    assert not asks(player.look())


def test_practice_asks_only_when_it_is_a_copy_of_a_game_that_counts():
    player = Player()
    assert not asks(player.practise())
    player.today()
    assert "another game" in asks(player.practise())


def test_a_refused_hint_marks_nothing(monkeypatch):
    monkeypatch.setattr(table, "SEARCHES", Limit("searches", "Too many.", 0, 0))
    player = Player()
    player.new()
    refused = player.press("hint")
    assert (refused.status, "hinted" in refused.table.text) == (429, False)


def test_a_copy_is_not_reviewed_while_the_game_that_counts_is_in_play():
    player = Player()
    player.new()
    counting = player.url
    player.practise()
    assert "in play with these cards" in player.press("give-up").text
    player.post(f"{player.url}review/")
    assert "data-hinted" not in player.get(counting).table
