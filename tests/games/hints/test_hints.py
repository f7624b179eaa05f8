"""What Hint says with no worker, from the engine's own look ahead."""

import pytest

from tests.players import AT_NOON, Player, winning_line
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


@pytest.mark.parametrize("variant", WON_DEALS)
def test_hint_lights_a_legal_move_without_making_it(variant):
    player = Player()
    dealt = player.new(variant)
    page = player.press("hint")
    assert (page.status, page.seq, page.piles) == (200, 0, dealt.piles)
    assert page.table["data-verdict"] in ("winnable", "unknown")
    assert page.table.having("data-lit")
    assert player.look().table["data-hint"] == page.table["data-hint"]
    moved = player.act(page.table["data-hint"])
    assert moved.status == 200
    assert "data-hint" not in moved.table
    assert "data-verdict" not in moved.table


def test_hint_points_to_finish_when_it_is_offered():
    player = Player()
    player.new()
    player.act(*winning_line()[:-10])
    page = player.press("hint")
    assert (page.table["data-hint"], page.table["data-verdict"]) == ("finish", "winnable")


def test_hint_says_when_nothing_helps_and_the_game_goes_on():
    player = Player()
    player.new("accordion")
    page = player.act(*["s"] * 39)
    while open_piles := [pile["data-pile"] for pile in page.table.having("data-open")]:
        page = player.act(open_piles[0])
    page = player.press("hint")
    assert (page.table["data-verdict"], page.state) == ("lost", "playing")
    assert "data-hint" not in page.table
    assert "Nothing helps any more" in page.text


def test_a_paused_table_hides_the_hint():
    player = Player()
    player.new()
    player.press("hint")
    page = player.press("pause")
    assert "data-hint" not in page.table
    assert page.table.having("class", "notice")[0].text == ""
