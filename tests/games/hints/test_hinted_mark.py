"""A hinted win counts as won and nothing more, whatever is done after the hint."""

import pytest

from tests.players import AT_NOON, Player
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


def test_undo_restart_reload_and_another_device_do_not_clear_the_mark():
    player, other_phone = Player("helped"), Player()
    player.today()
    player.act("s")
    player.press("hint")
    player.act("undo")
    player.press("restart")
    player.look()
    other_phone.sign_in("helped")
    assert "hinted" in other_phone.today().text
    assert "With hints, it counts as won" in other_phone.win().text
    assert player.board().rows == player.board().my_rows == []
    assert player.records().figures == {"Played": "1", "Won": "1", "Best time": "–"}


@pytest.mark.parametrize("start", [Player.today, Player.new])
def test_a_hint_on_a_typed_copy_marks_the_game_that_counts(start):
    player = Player()
    start(player)
    url = player.url
    player.practise()
    player.press("hint")
    assert "hinted" in player.get(url).text


def test_a_hint_marks_no_other_deal_and_nobody_elses_game():
    player, other = Player(), Player()
    other.today()
    player.today("freecell")
    url = player.url
    player.practise()
    player.press("hint")
    assert "hinted" not in player.get(url).text + other.look().text


def test_a_hint_in_practice_after_the_win_does_not_spoil_it():
    player = Player("quick")
    player.today()
    player.win(60)
    player.press("hint")
    player.today()
    player.press("hint")
    assert player.board().rows == [(1, "quick", 60_000)]


def test_a_guests_hint_on_a_copy_in_another_setting_marks_the_accounts_game_on_signing_in():
    account, guest = Player("helped"), Player()
    account.today()
    guest.practise("klondike-3", WON_DEALS["klondike-1"]["deck"])
    guest.press("hint")
    guest.sign_in("helped")
    assert "hinted" in account.look().table.text
