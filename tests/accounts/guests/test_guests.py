"""A guest's games join their account."""

import pytest
from django.core.management import call_command

from games.models import Game
from tests.players import AT_NOON, TODAY, Player, winner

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
def test_of_two_wins_of_one_deal_the_accounts_is_ranked(time_machine, guest_first):
    account, guest = Player("quick"), Player()
    for player in (guest, account) if guest_first else (account, guest):
        player.today()
        time_machine.shift(10)
    guest.win(30), account.win(80)
    board = account.board().rows
    guest.sign_in("quick")
    assert account.board().rows == board != []
    assert account.records().figures["Played"] == "1"
    assert "Practice: not ranked" in guest.look().text


def test_on_a_shared_phone_the_accounts_win_stands_and_the_page_says_so_once(time_machine):
    phone = Player()
    phone.today(), phone.new("freecell")
    time_machine.shift(10)
    winner("quick", 60)
    time_machine.shift(3 * 24 * 3600)
    phone.sign_in("quick")
    fetched = phone.client.get("/offline/", headers={"Accept": "*/*"})  # by the service worker, at the same moment
    phone.client.cookies.pop("messages", None)
    assert fetched.status_code == 200
    home = phone.get("/").text
    assert "2 games played as a guest have joined your account." in home
    assert "Your account had its own attempt at 1 daily deal. That stands, and the guest’s is now practice." in home
    assert "joined" not in phone.get("/").text
    assert phone.board(day=TODAY).rows == [(1, "quick", 60_000)]


STAGES = {
    "opened": lambda player: None,
    "moved": lambda player: player.act("s"),
    "hinted": lambda player: player.press("hint"),
    "won": lambda player: player.win(30),
    "gave up": lambda player: player.press("give-up"),
}


@pytest.mark.parametrize(
    ("as_guest", "as_account", "stands"),
    [
        ("opened", "opened", "account"),
        ("gave up", "opened", "account"),
        ("won", "moved", "account"),
        ("won", "gave up", "account"),
        ("gave up", "hinted", "account"),
        ("won", "opened", "guest"),
        ("won", "hinted", "guest"),
        ("opened", "unopened", "guest"),
        ("gave up", "unopened", "guest"),
    ],
)
def test_a_guests_earlier_attempt_counts_only_if_the_account_loses_nothing(time_machine, as_guest, as_account, stands):
    guest, account = Player(), Player("quick")
    guest.today()
    STAGES[as_guest](guest)
    time_machine.shift(60)
    account.start("/play/klondike-1/today/")
    if as_account != "unopened":
        account.look()
        STAGES[as_account](account)
    guest.sign_in("quick")
    assert ("the later one is now practice" in guest.get("/").text) == (stands == "guest")
    ranked = Game.objects.get(kind=Game.Kind.DAILY).get_absolute_url()
    assert ranked == (guest if stands == "guest" else account).url
    call_command("audit")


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
    assert "1 game in play now counts as hinted" in guest.get("/").text
    assert "With hints" in first.win().text
    assert account.board().rows == []


def test_hinted_and_held_wins_stay_off_the_board_after_signing_up():
    player = winner(None, 1, "freecell")
    player.today()
    player.press("hint")
    player.win()
    player.sign_up("quick")
    assert player.get("/leaderboard/").rows == []
