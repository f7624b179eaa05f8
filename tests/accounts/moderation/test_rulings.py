"""What a player sees, and can do, once staff have renamed or suspended their account."""

import pytest

from accounts.models import User
from tests.accounts.moderation.test_queue import answer, report, waiting
from tests.forms import forms_on
from tests.players import AT_NOON, PASSWORD, Player, staff_member, winner
from tests.test_nepali import assert_all_nepali, in_nepali

pytestmark = AT_NOON
CHOOSE, REMOVED = "/accounts/name/", "Staff have removed that name."


def edit(staff, name, **fields):
    page = f"/admin/accounts/user/{User.objects.get(username=name).pk}/change/"
    assert staff.post(page, **{"username": name, "is_active": "on"} | fields).status == 302


@pytest.fixture
def staff():
    return staff_member()


@pytest.fixture(params=["queue", "form"])
def renamed(request, staff):
    player = winner("Rude")
    if request.param == "queue":
        report(Player("Sita"), "Rude")
        answer(staff, "Rude", "rename")
    else:
        edit(staff, "Rude", username="Player 7")
    return player


def test_nobody_takes_a_removed_name_even_after_its_account_is_deleted(renamed):
    assert REMOVED in Player().sign_up(" RUDE").text
    assert REMOVED in renamed.post(CHOOSE, username="rude").text
    assert renamed.post("/accounts/delete/", password=PASSWORD).status == 302
    assert REMOVED in renamed.sign_up("Rude").text


def test_every_page_tells_a_renamed_player_until_they_choose_a_name_once(renamed):
    for path in "/", "/me/":
        page = renamed.get(path)
        assert "Staff have changed your name to “Player " in page.text
    (link,) = [link for link in page.links if link.startswith(CHOOSE)]
    for name, why in ("Keeper", "has that name"), ("Admin", "taken for staff"), ("", "required"), ("a\0", "can have"):
        assert why in renamed.post(link, username=name).text
    assert renamed.post(link, username="राम").response.url == "/me/"
    renamed.post(link, username="Third")
    assert "Staff have changed" not in renamed.get("/").text
    assert Player().board().rows[0][1] == "राम"


def test_a_renamed_player_can_keep_the_name_that_staff_gave(renamed):
    renamed.post(CHOOSE, keep="on")
    assert "Staff have changed" not in renamed.get("/").text
    assert Player().board().rows[0][1].startswith("Player ")


def test_a_doubtful_new_name_is_in_the_queue(renamed, staff):
    assert waiting(staff) == []
    renamed.post(CHOOSE, username="Dick Smith")
    assert waiting(staff) == ["Dick Smith doubtful: obscene"]


def test_a_player_whom_staff_left_alone_cannot_change_their_name(staff):
    player = Player("Sita")
    edit(staff, "Sita")
    player.post(CHOOSE, username="Gita")
    assert not User.objects.named("Gita").exists()


def test_every_page_tells_a_suspended_player_until_they_go_on_as_a_guest(staff):
    player = winner("Rude")
    edit(staff, "Rude", is_active="")
    for path in "/", "/me/", "/accounts/login/":
        assert "Staff have suspended your account." in player.get(path).text
    player.new()
    (form,) = [form for form in forms_on(player.get("/me/"), "/me/") if "inactive" in form.action]
    form.send(player.client)
    assert ("suspended" in player.get("/me/").text, player.look().status) == (False, 200)


def test_games_played_while_suspended_join_the_account_when_it_is_reinstated(staff):
    player = Player("Rude")
    edit(staff, "Rude", is_active="")
    player.new()
    edit(staff, "Rude")
    assert "1 game played as a guest has joined" in player.get("/").text
    assert player.look().status == 200


def test_the_notices_are_in_nepali(staff):
    (player := in_nepali(Player())).sign_up("राम")
    edit(staff, "राम", username="हरि")
    pages = [player.get("/me/"), player.get(CHOOSE), player.post(CHOOSE, username="राम")]
    edit(staff, "हरि", is_active="")
    for page in [*pages, player.get("/me/")]:
        assert_all_nepali(page)
