"""The ways back into an account: its email address, a recovery code, and a link from staff."""

import json

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.management import call_command

from accounts.mail.links import reset_path
from accounts.models import ConfirmationMail, RecoveryCode, ResetMail, User
from tests.forms import forms_on
from tests.players import AT_NOON, PASSWORD, Page, Player, staff_member, winner, with_address

pytestmark = AT_NOON
NEW = "nine-black-jacks"


def code_on(page):
    return next((each.text for each in page.root.having("data-recovery-code")), None)


def newcomer(name):
    """Who has yet to say that they have their code."""
    (player := Player()).sign_up(name)
    return player


def saving_form(player, url="/"):
    return next(form for form in forms_on(player.get(url), url) if "mark" in form.fields)


def saved_code(player):
    code = code_on(player.get("/"))
    saving_form(player).send(player.client)
    return code


def recover(name, code, password=NEW, player=None):
    return (player or Player()).post("/accounts/password/recover/", login=name, code=code, password1=password)


@pytest.mark.parametrize("typed", ["sita@example.com", " Sita@Example.COM ", "a" * 40 + "@example.com"])
def test_an_address_signs_in_as_the_name_does(typed):
    with_address("Sita", typed.strip().lower())
    player = Player()
    assert player.sign_in(typed, "wrong").status == 200
    assert player.sign_in(typed).status == 302
    assert "name is now" not in (page := player.get("/accounts/")).text
    assert page.root.tags("h1")[0].text == "Sita"
    assert "sita" not in json.dumps([each.get_decoded() for each in Session.objects.all()]).lower()


def test_a_name_and_an_address_share_one_count_of_wrong_passwords():
    with_address("Sita", "sita@example.com")
    for typed in ["Sita", "sita@example.com"] * 5:
        Player().sign_in(typed, "wrong")
    assert Player().sign_in("sita@example.com").status == 429


def test_a_password_is_asked_for_once_and_a_script_that_sends_two_is_held_to_them():
    assert len(Player().get("/accounts/signup/").root.having("type", "password")) == 1
    assert Player().post("/accounts/signup/", username="Ram", password1=PASSWORD, password2=NEW).status == 200
    assert (player := Player()).post("/accounts/signup/", username="Ram", password1=PASSWORD).status == 302
    assert player.post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW).status == 302
    assert Player().sign_in("Ram", NEW).status == 302


def test_the_same_code_is_on_every_page_until_the_player_has_it_and_is_never_stored():
    player = newcomer("Sita")
    assert not code_on(player.poll("/")) and not code_on(Page(player.client.get("/", headers={"Accept": "*/*"})))
    (other_phone := Player()).sign_in("Sita")
    pages = [player.get("/leaderboard/"), player.get("/"), other_phone.get("/")]
    (code,) = {code_on(page).replace(" ", "") for page in pages}
    assert len(code) == 16 and all("no-store" in page.response["Cache-Control"] for page in pages)
    assert code not in serializers.serialize("json", RecoveryCode.objects.all()) + str(dict(player.client.session))
    assert saving_form(player, "/me/").send(player.client).response.url == "/me/"
    player.sign_out(), player.sign_in("Sita")
    assert not code_on(player.get("/")) and not code_on(other_phone.get("/"))
    assert (RecoveryCode.objects.get().seed, recover("Sita", code).status) == ("", 302)


def test_a_code_works_for_a_player_who_never_said_that_they_have_it():
    code = code_on(newcomer("Sita").get("/"))
    assert [recover("Sita", typed).status for typed in ("x", "1" * 16, code, code)] == [200, 200, 302, 200]


def test_a_new_code_is_seen_only_where_it_was_asked_for_and_an_old_page_does_not_dismiss_it():
    player, lent = newcomer("Sita"), Player()
    lent.sign_in("Sita")
    old_page = saving_form(player)
    player.post("/accounts/recovery-code/", password=PASSWORD)
    old_page.send(player.client)
    assert code_on(player.get("/")) and not code_on(lent.get("/"))


def test_an_account_gets_a_code_only_while_it_has_no_confirmed_address():
    User.objects.create_user("Sita", PASSWORD, email="sita@example.com")
    (player := Player()).sign_in("Sita")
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
    code = saved_code(old := newcomer("Sita"))
    guest = winner(None)
    assert "too common" in recover("Sita", code, "password").text
    assert recover(" sita", spell(code), player=guest).status == 302
    assert guest.board().rows[0][1] == "Sita"
    assert old.get("/accounts/").status == 302
    assert "do not match" in recover("Sita", code).text
    assert (Player().sign_in("Sita").status, Player().sign_in("Sita", NEW).status) == (200, 302)
    assert RecoveryCode.objects.count() == 1


def test_wrong_codes_are_limited_and_another_accounts_is_wrong():
    code, other = (saved_code(newcomer(name)) for name in ["Sita", "Gita"])
    assert [recover("Sita", other).status for _ in range(19)] == [200] * 19
    assert "do not match" in recover("nobody", code).text
    assert recover("Sita", code).status == 429
    (elsewhere := Player()).client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert recover("Sita", code, player=elsewhere).status == 302


def test_with_no_mail_server_no_link_is_made_or_promised_and_every_account_gets_a_code(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    User.objects.create_user("Older", PASSWORD, email="older@example.com")
    (older := Player()).sign_in("older@example.com")
    assert not code_on(older.get("/nowhere/")) and code_on(older.get("/"))
    assert "sends no mail" in older.post("/accounts/email/", email="new@example.com", password=PASSWORD).text
    assert not Player().get("/accounts/signup/").root.having("name", "email")
    (player := Player()).sign_up("Sita", email="sita@example.com")
    assert "open the link" not in player.get("/accounts/email/").text
    reset = "/accounts/password/reset/"
    for page in Player().get(reset), Player().post(reset, email="older@example.com"), Player().get(f"{reset}done/"):
        assert "/accounts/password/recover/" in page.links
        assert "on its way" not in page.text and not page.root.having("name", "email")
    assert not ResetMail.objects.exists() and not ConfirmationMail.objects.exists()


@pytest.mark.parametrize("way", ["page", "admin", "link", "code", "command"])
def test_every_change_of_password_ends_the_code_and_says_what_else_opens_the_account(way, monkeypatch):
    player = staff_member("Keeper")
    player.post("/accounts/recovery-code/", password=PASSWORD)
    code = saved_code(player)
    if way == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        said = call_command("changepassword", "Keeper")
    else:
        answer = {
            "page": lambda: player.post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW),
            "admin": lambda: player.post(
                "/admin/password_change/", old_password=PASSWORD, new_password1=NEW, new_password2=NEW
            ),
            "link": lambda: player.post(player.get(reset_path(User.objects.get())).response.url, password1=NEW),
            "code": lambda: recover("Keeper", code, player=player),
        }[way]()
        said = player.get(answer.response.url).text
    assert "A link mailed to Keeper@example.com can still open this account." in said
    assert (Player().sign_in("Keeper", NEW).status, recover("Keeper", code).status) == (302, 200)


def test_the_admins_page_gives_a_new_code_and_limits_guesses():
    staff = staff_member()
    staff.post("/accounts/email/", email="", password=PASSWORD)
    old = saved_code(staff)

    def change(password):
        return staff.post("/admin/password_change/", old_password=password, new_password1=NEW, new_password2=NEW)

    assert code_on(staff.get(change(PASSWORD).response.url)) not in (None, old)
    assert [change("wrong").status for _ in range(4)] == [200, 200, 200, 429]


def test_a_password_that_is_only_hashed_afresh_keeps_the_code():
    code = saved_code(newcomer("Sita"))
    User.objects.update(password=(weak := make_password(PASSWORD, salt="short")))
    Player().sign_in("Sita")
    assert (User.objects.get().password != weak, recover("Sita", code).status) == (True, 302)


def test_a_new_code_needs_the_password_and_a_new_password_ends_the_code():
    first = saved_code(player := newcomer("Sita"))
    assert player.post("/accounts/recovery-code/", password="wrong").status == 200
    assert not code_on(player.get("/accounts/"))
    player.post("/accounts/recovery-code/", password=PASSWORD)
    second = code_on(player.get("/accounts/"))
    assert recover("Sita", first).status == 200
    player.post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW)
    third = code_on(player.get("/accounts/"))
    assert (recover("Sita", second).status, recover("Sita", third).status) == (200, 302)


def test_a_code_does_not_open_a_suspended_account():
    code = saved_code(newcomer("Sita"))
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
