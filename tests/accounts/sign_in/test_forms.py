import re

import pytest

from accounts.models import User
from tests.players import AT_NOON, Player, with_address

pytestmark = AT_NOON
NEW_PASSWORD = "nine-black-jacks"


def signed_in(player):
    return player.get("/accounts/").status == 200


def test_signing_out_leaves_the_games_with_the_account():
    player = Player("quick")
    player.new()
    player.sign_out()
    assert (signed_in(player), player.look().status) == (False, 404)
    player.sign_in("quick")
    assert (signed_in(player), player.look().status) == (True, 200)


def test_a_wrong_password_is_refused():
    Player("quick")
    player = Player()
    assert "That name and password do not match." in player.sign_in("quick", "wrong").text
    assert not signed_in(player)


def test_a_guest_is_not_signed_in_and_cannot_be_signed_in_as():
    guest = Player()
    guest.new()
    assert not signed_in(guest)
    assert guest.sign_in("\u200b").status == 200


def test_guesses_are_limited_for_a_name_however_it_is_spelled():
    Player("quick")
    Player("second")
    player = Player()
    for count in range(10):
        player.sign_in("QUICK" + "\u200b" * count, "wrong")
    refused = player.sign_in("quick")
    assert (refused.status, "Too many wrong passwords" in refused.text) == (429, True)
    assert player.sign_in("second").status == 302


def test_signing_up_goes_on_only_to_a_page_of_this_site():
    assert Player().sign_up("quick", next="/leaderboard/").response.url == "/leaderboard/"
    assert Player().sign_up("second", next="https://elsewhere.example/").response.url == "/"


def test_a_password_is_reset_by_an_emailed_link_that_works_once(mailoutbox):
    with_address("सीता", "player@example.com")
    player = Player()
    player.post("/accounts/password/reset/", email="Player@example.com")
    (mail,) = mailoutbox
    assert mail.to == ["player@example.com"]
    link = re.search(r"/accounts/password/reset/key/\S+", mail.body)[0]
    form = player.get(link).response.url
    assert player.post(form, password1=NEW_PASSWORD, password2=NEW_PASSWORD).status == 302
    assert Player().sign_in("सीता").status == 200
    assert Player().sign_in("सीता", NEW_PASSWORD).status == 302
    assert "has been used" in Player().get(link).text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(mailoutbox):
    page = Player().post("/accounts/password/reset/", email="nobody@example.com")
    assert (page.response.url, mailoutbox) == ("/accounts/password/reset/done/", [])


def change_account(name, **fields):
    account = User.objects.named(name).get()
    for field, value in fields.items():
        setattr(account, field, value)
    account.save(update_fields=fields)


def test_a_renamed_player_signs_in_with_the_old_name_and_is_told_the_new():
    Player("rude")
    change_account("rude", username="ruder")
    change_account("ruder", username="polite")
    User.objects.create_user("rude", NEW_PASSWORD)  # staff can give the name to another
    renamed, other = Player(), Player()
    renamed.sign_in("RUDE")
    other.sign_in("rude", NEW_PASSWORD)
    assert "Your name is now “polite”." in renamed.get("/").text
    assert (signed_in(renamed), other.get("/accounts/").root.tags("h1")[0].text) == (True, "rude")


def test_a_suspended_player_is_told_so():
    Player("quick")
    change_account("quick", is_active=False)
    player = Player()
    assert "Staff have suspended this account." in player.sign_in("quick").text
    assert not signed_in(player)


@pytest.mark.parametrize("change", [{"is_active": False}, {"username": "polite"}])
def test_a_wrong_password_shows_nothing_of_what_staff_did(change):
    Player("quick")
    change_account("quick", **change)
    assert Player().sign_in("quick", "wrong").text == Player().sign_in("nobody", "wrong").text


def test_a_new_password_works_at_once_after_ten_wrong_ones(mailoutbox):
    player = Player()
    with_address("Quick", "player@example.com")
    assert [player.sign_in("quick", "wrong").status for _ in range(11)][-1] == 429
    player.post("/accounts/password/reset/", email="player@example.com")
    form = player.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]).response.url
    player.post(form, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert player.sign_in("quick", NEW_PASSWORD).status == 302
