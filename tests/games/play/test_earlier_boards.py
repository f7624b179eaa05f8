"""The boards that a page fetches, so that it can show Undo with no connection."""

import pytest

from tests.players import AT_NOON, Player, winning_line

pytestmark = AT_NOON


def boards(page):
    return [
        {
            pile["data-pile"]: [card["data-card"] for card in pile.having("data-card")]
            for pile in board.having("data-pile")
        }
        for board in page.root.having("class", "board")
    ]


def test_they_are_the_tables_that_undo_goes_back_to():
    player = Player()
    shown = [player.new().piles] + [player.act(move).piles for move in winning_line()[:14]]
    player.act("s", "undo")
    assert boards(player.get(f"{player.url}earlier/", depth=14)) == shown[13:3:-1]
    assert boards(player.get(f"{player.url}earlier/", depth=4)) == shown[3::-1]


@pytest.mark.parametrize("depth", ["0", "2", "-1", "", "x"])
def test_there_are_none_outside_the_game(depth):
    player = Player()
    player.new()
    player.act("s")
    assert boards(player.get(f"{player.url}earlier/", depth=depth)) == []


def test_a_paused_game_and_a_stranger_get_none():
    player = Player()
    player.new()
    player.act("s")
    assert Player().get(f"{player.url}earlier/", depth=1).status == 404
    player.press("pause")
    assert player.get(f"{player.url}earlier/", depth=1).html == ""
