import pytest

from accounts.models import User
from tests.players import AT_NOON, Player

pytestmark = AT_NOON


def leave_unsent(player, changes):
    account = player.get("/accounts/preferences/").root.having("data-account")[0]["data-account"]
    player.client.cookies["unsent_preferences"] = f"account={account}&{changes}"


@pytest.mark.parametrize("name", ["quick", None])
def test_the_next_page_shows_and_saves_only_what_was_changed(name):
    player = Player(name)
    player.post("/accounts/preferences/", theme="dark", back="himal", felt="forest", sounds="on", hide_clock="on")
    leave_unsent(player, "back=dhaka&sounds=false&left_handed=true&theme=nonsense")
    assert player.get("/").root.tags("html")[0]["data-back"] == "dhaka"
    wanted = {"theme": "dark", "back": "dhaka", "sounds": False, "hide_clock": True, "left_handed": True}
    assert User.objects.get().preferences.items() >= wanted.items()
    assert player.client.cookies["unsent_preferences"].value == ""


def test_on_a_shared_phone_they_go_to_the_player_who_chose_them():
    Player("second")
    phone = Player("first")
    leave_unsent(phone, "back=dhaka")
    left_open = phone.client.cookies["unsent_preferences"].value
    phone.sign_out()
    phone.sign_in("second")
    phone.client.cookies["unsent_preferences"] = left_open
    phone.get("/")
    assert {each.username: each.preferences.get("back") for each in User.objects.all()} == {
        "first": "dhaka",
        "second": None,
    }


def test_two_requests_keep_each_others_preferences():
    Player("quick")
    one, other = User.objects.get(), User.objects.get()
    one.remember(back="dhaka")
    other.remember(theme="dark")
    assert User.objects.get().preferences == {"back": "dhaka", "theme": "dark"}
