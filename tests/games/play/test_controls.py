"""Undo, Restart, Finish and Give up."""

import pytest

from tests.players import AT_NOON, Player, winning_line
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


@pytest.mark.parametrize("variant", WON_DEALS)
def test_undo_goes_back_across_requests_all_the_way_to_the_deal(variant):
    player, line = Player(), winning_line(variant)[:-1]
    dealt = player.new(variant)
    halfway = player.act(*line[:40])
    player.act(*line[40:])
    assert player.act(*["undo"] * len(line[40:])).piles == halfway.piles
    assert player.act(*["undo"] * 40).piles == dealt.piles
    assert player.act("undo").status == 422


def test_undo_skips_moves_that_were_undone_already():
    player = Player()
    dealt = player.new()
    turned = player.act("s")
    player.act("t1", "undo", "t3-t2")
    assert player.act("undo").piles == turned.piles
    page = player.act("undo")
    assert (page.piles, page.seq, page.moves) == (dealt.piles, 6, 3)


def test_restart_lays_out_the_deal_and_leaves_nothing_to_undo():
    player = Player()
    dealt = player.new()
    player.act("s", "t1")
    assert player.press("restart").piles == dealt.piles
    assert player.act("undo").status == 422
    assert player.act("t3-t2", "undo").piles == dealt.piles
    player.win()


@pytest.mark.parametrize("control", ["restart", "give-up"])
def test_a_control_that_was_held_up_does_not_wipe_out_later_moves(control):
    player = Player()
    player.new()
    moved = player.act("s")
    page = player.press(control, only_at=0)
    assert (page.status, page.state, page.piles) == (409, "playing", moved.piles)
    assert player.press(control, only_at=1).status == 200


def test_giving_up_can_be_sent_again():
    player = Player()
    player.new()
    assert [player.press("give-up", only_at=0).status for _ in range(2)] == [200, 200]


def test_finish_is_refused_until_it_is_offered_and_then_wins_in_one_action():
    player, line = Player(), winning_line()
    assert not player.new().table.having("data-control", "finish")
    assert player.act("finish").status == 422
    assert player.act(*line[:-10]).table.having("data-control", "finish")
    page = player.act("finish")
    assert (page.state, page.seq, page.moves) == ("won", len(line) - 9, len(line))


def test_giving_up_twice_is_giving_up_once():
    player = Player()
    player.new()
    pages = [player.press("give-up"), player.press("give-up")]
    assert [(page.status, page.state, page.seq) for page in pages] == [(200, "given-up", 1)] * 2


@pytest.mark.parametrize("end", ["won", "given-up"])
def test_a_game_that_is_over_cannot_be_changed(end):
    player = Player()
    player.new()
    ended = player.win() if end == "won" else player.press("give-up")
    pages = [player.act("undo"), player.act("s"), *map(player.press, ["hint", "restart", "pause"])]
    assert {(page.status, page.state, page.seq) for page in pages} == {(422, end, ended.seq)}
    assert player.press("give-up").state == end


def test_accordion_with_no_move_left_shows_its_piles_and_can_still_be_undone():
    player = Player()
    player.new("accordion")
    page = player.act(*["s"] * 39)
    while open_piles := [pile["data-pile"] for pile in page.table.having("data-open")]:
        page = player.act(open_piles[0])
    count = sum(pile.startswith("p") for pile in page.piles)
    assert page.state == "playing"
    assert f"No more moves: {count} piles" in page.text
    assert "No more moves" not in player.act("undo").text
