"""Nobody gets a fresh clock, or unmarked help, on a daily deal that they could have studied."""

import pytest

from tests.players import AT_NOON, TODAY, Player, later, store_daily, winner

pytestmark = AT_NOON
TO_MIDNIGHT = 12 * 3600


def unopened(player):
    store_daily()
    player.variant = "klondike-1"
    return player.start("/play/klondike-1/today/")


@pytest.mark.parametrize(("opened", "ranked"), [(30, True), (120, False)])
def test_an_attempt_left_unopened_past_midnight_is_practice(opened, ranked):
    with later(TO_MIDNIGHT - 5):
        player = unopened(Player("quick"))
    with later(TO_MIDNIGHT + opened):
        player.look(), player.win()
        assert bool(player.board(day=TODAY).rows) == ranked


def test_an_unopened_attempt_does_not_displace_one_that_was_played():
    guest = unopened(Player())
    with later(1):
        winner("quick", 600)
        guest.sign_in("quick")
        guest.look(), guest.win(30)
    assert guest.board().rows == [(1, "quick", 600_000)]


def test_hints_on_a_guests_copy_mark_the_accounts_game():
    account, guest = Player("quick"), Player()
    account.today()
    guest.practise(), guest.press("hint"), guest.sign_in("quick")
    account.win()
    assert account.board().rows == []


def test_restarts_and_pauses_cannot_grow_a_log_without_end(monkeypatch):
    monkeypatch.setattr("games.play.locked_game.MOST_ACTIONS_IN_A_GAME", 2)
    monkeypatch.setattr("games.play.clock.MOST_ENTRIES", 4)
    player = Player()
    player.new()
    assert [player.press("restart").status for _ in range(3)] == [200, 200, 400]
    assert "data-paused" in player.press("pause").table
    player.press("resume")
    assert "data-paused" not in player.press("pause").table
