"""The ways back into an account: its email address, a recovery code, and a link from staff."""

import json
import os
import time

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers

from accounts.mail import outbox
from accounts.models import RecoveryCode, User
from games.cleanup import clear_out
from tests.players import AT_NOON, PASSWORD, Page, Player, staff_member, winner

pytestmark = AT_NOON
NEW = "nine-black-jacks"


def code_on(page):
    return next((each.text for each in page.root.having("data-recovery-code")), None)


def recover(name, code, password=NEW, player=None):
    return (player or Player()).post("/accounts/password/recover/", login=name, code=code, password1=password)


@pytest.mark.parametrize("typed", ["sita@example.com", " Sita@Example.COM ", "a" * 40 + "@example.com"])
def test_an_address_signs_in_as_the_name_does(typed):
    Player().sign_up("Sita", email=typed.strip().lower())
    player = Player()
    assert player.sign_in(typed, "wrong").status == 200
    assert player.sign_in(typed).status == 302
    assert "changed your name" not in (page := player.get("/accounts/")).text
    assert page.root.tags("h1")[0].text == "Sita"
    assert "sita" not in json.dumps([each.get_decoded() for each in Session.objects.all()]).lower()


def test_a_name_and_an_address_share_one_count_of_wrong_passwords():
    Player().sign_up("Sita", email="sita@example.com")
    for typed in ["Sita", "sita@example.com"] * 5:
        Player().sign_in(typed, "wrong")
    assert Player().sign_in("sita@example.com").status == 429


def test_a_password_is_asked_for_once_and_a_script_that_sends_two_is_held_to_them():
    assert len(Player().get("/accounts/signup/").root.having("type", "password")) == 1
    assert Player().post("/accounts/signup/", username="Ram", password1=PASSWORD, password2=NEW).status == 200
    assert (player := Player()).post("/accounts/signup/", username="Ram", password1=PASSWORD).status == 302
    assert player.post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW).status == 302
    assert Player().sign_in("Ram", NEW).status == 302


def test_the_code_is_shown_once_on_the_next_page_and_stored_only_as_a_hash():
    player = Player("Sita")
    assert not code_on(player.poll("/")) and not code_on(Page(player.client.get("/", headers={"Accept": "*/*"})))
    page = player.get("/leaderboard/")
    assert len(code := code_on(page).replace(" ", "")) == 16
    assert "no-store" in player.get("/me/today/").response["Cache-Control"]
    assert not code_on(player.get("/"))
    stored = serializers.serialize("json", RecoveryCode.objects.all()) + str(dict(player.client.session))
    assert code not in stored
    player.sign_out(), player.sign_in("Sita")
    assert not code_on(player.get("/"))
    assert "no-store" in Player("Gita").get("/").response["Cache-Control"]


def test_an_account_gets_a_code_only_while_it_has_no_address():
    (player := Player()).sign_up("Sita", email="sita@example.com")
    assert not code_on(player.get("/"))
    player.post("/accounts/email/", email="", password=PASSWORD)
    assert code_on(player.get("/accounts/"))
    User.objects.create_user("Older", PASSWORD)
    (older := Player()).sign_in("Older")
    assert code_on(older.get("/"))


@pytest.mark.parametrize(
    "spell",
    [str, lambda code: code.replace(" ", "-"), lambda code: code.translate(str.maketrans("0123456789", "०१२३४५६७८९"))],
)
def test_a_code_works_once_signs_out_other_phones_and_brings_a_guests_games(spell):
    code = code_on((old := Player("Sita")).get("/"))
    guest = winner(None)
    assert "too common" in recover("Sita", code, "password").text
    assert recover(" sita", spell(code), player=guest).status == 302
    assert guest.board().rows[0][1] == "Sita"
    assert old.get("/accounts/").status == 302
    assert "do not match" in recover("Sita", code).text
    assert (Player().sign_in("Sita").status, Player().sign_in("Sita", NEW).status) == (200, 302)
    assert RecoveryCode.objects.count() == 1


def test_wrong_codes_are_limited_and_another_accounts_is_wrong():
    code, other = (code_on(Player(name).get("/")) for name in ["Sita", "Gita"])
    assert [recover("Sita", other).status for _ in range(19)] == [200] * 19
    assert "do not match" in recover("nobody", code).text
    assert recover("Sita", code).status == 429
    (elsewhere := Player()).client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert recover("Sita", code, player=elsewhere).status == 302


def test_with_no_mail_server_every_account_gets_a_code_and_mail_files_do_not_stay(settings, tmp_path):
    settings.DATA, settings.EMAIL_FILE_PATH = tmp_path, tmp_path / "mail"
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    (player := Player()).sign_up("Sita", email="sita@example.com")
    assert not code_on(player.get("/nowhere/")) and code_on(player.get("/"))
    assert "no mail server" in Player().get("/accounts/password/reset/").text
    Player().post("/accounts/password/reset/", email="sita@example.com")
    outbox.send_due()
    (file,) = (tmp_path / "mail").iterdir()
    for days, stays in (2, True), (4, False):
        os.utime(file, (written := time.time() - days * 24 * 3600, written))
        clear_out()
        assert file.exists() == stays


def test_a_new_code_needs_the_password_and_a_new_password_ends_the_code():
    first = code_on((player := Player("Sita")).get("/"))
    assert player.post("/accounts/recovery-code/", password="wrong").status == 200
    assert not code_on(player.get("/accounts/"))
    player.post("/accounts/recovery-code/", password=PASSWORD)
    second = code_on(player.get("/accounts/"))
    assert recover("Sita", first).status == 200
    player.post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW)
    third = code_on(player.get("/accounts/"))
    assert (recover("Sita", second).status, recover("Sita", third).status) == (200, 302)


def test_a_code_does_not_open_a_suspended_account():
    code = code_on(Player("Sita").get("/"))
    User.objects.update(is_active=False)
    assert "suspended" in recover("Sita", code).text


def test_staff_give_a_link_that_works_once():
    Player("Sita")
    asked = {"action": "give_reset_link", "_selected_action": User.objects.get().pk}
    assert staff_member("Helper", is_superuser=False).post("/admin/accounts/user/", **asked).status == 403
    (field,) = staff_member().post("/admin/accounts/user/", **asked).root.having("readonly")
    link, player = field["value"].removeprefix("http://testserver"), Player()
    assert player.post(player.get(link).response.url, password1=NEW).status == 302
    assert player.sign_in("Sita", NEW).status == 302
    assert "too old, or has been used" in Player().get(link).text
