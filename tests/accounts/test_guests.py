"""A guest's games join their account."""

import pytest

from tests.players import AT_NOON, Player, winner

pytestmark = AT_NOON


def test_signing_up_puts_a_guests_win_on_the_board_and_keeps_their_games(django_user_model):
    player = winner(None, 60)
    player.new("freecell")
    moved = player.act("t6-t1")
    player.sign_up("quick")
    assert player.board().rows == [(1, "quick", 60_000)]
    assert player.records().figures == {"Played": "1", "Won": "1", "Best time": "1:00.0"}
    assert player.look().piles == moved.piles
    assert django_user_model.objects.count() == 1


def test_signing_in_adds_a_guests_records_to_the_accounts():
    account, guest = winner("quick", 90), Player()
    guest.new()
    guest.win(45)
    guest.sign_in("quick")
    assert account.records().figures == {"Played": "2", "Won": "2", "Best time": "0:45.0"}


def test_a_failed_sign_in_hands_over_nothing():
    account, guest = Player("quick"), winner(None)
    guest.sign_in("quick", "wrong")
    assert (account.get(guest.url).status, guest.look().status) == (404, 200)


@pytest.mark.parametrize("guest_first", [True, False])
def test_of_two_attempts_at_one_deal_the_one_begun_first_is_ranked(time_machine, guest_first):
    account, guest = Player("quick"), Player()
    first, second = (guest, account) if guest_first else (account, guest)
    first.today()
    time_machine.shift(10)
    second.today()
    second.win(30)
    first.win(80)
    guest.sign_in("quick")
    assert account.board().rows == [(1, "quick", 90_000)]
    assert account.records().figures == {"Played": "1", "Won": "1", "Best time": "1:30.0"}
    assert "Practice: not ranked" in second.look().text


def test_a_win_as_a_guest_does_not_replace_an_attempt_given_up(time_machine):
    account = Player("quick")
    account.today()
    account.press("give-up")
    time_machine.shift(10)
    winner(None).sign_in("quick")
    assert account.board().rows == []


@pytest.mark.parametrize("guest_first", [True, False])
def test_a_hint_in_the_later_attempt_marks_the_ranked_one_still_in_play(time_machine, guest_first):
    account, guest = Player("helped"), Player()
    first, second = (guest, account) if guest_first else (account, guest)
    first.today()
    time_machine.shift(10)
    second.today()
    second.press("hint")
    guest.sign_in("helped")
    assert "With hints" in first.win().text
    assert account.board().rows == []


def test_hinted_and_held_wins_stay_off_the_board_after_signing_up():
    player = winner(None, 1, "freecell")
    player.today()
    player.press("hint")
    player.win()
    player.sign_up("quick")
    assert player.get("/leaderboard/").rows == []
