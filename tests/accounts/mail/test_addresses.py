"""One account to an email address, however it is spelled."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import User
from tests.accounts.guests.test_at_once import at_once
from tests.players import PASSWORD, Player

pytestmark = pytest.mark.django_db
TAKEN = "Another account has that email address."
SPELLINGS = ["sita@नेपाल.example", " SITA@नेपाल.EXAMPLE ", '"sita"@नेपाल.example', "sita@xn--l2bey1c2b.example"]


def change(player, address):
    return player.post("/accounts/email/", email=address, password=PASSWORD)


def ask(address):
    return Player().post("/accounts/password/reset/", email=address)


def test_every_spelling_is_taken_and_gets_the_link_and_counts_towards_one_limit(mailoutbox):
    Player().sign_up("sita", email=SPELLINGS[0])
    ram = Player("ram")
    for spelling in SPELLINGS:
        assert TAKEN in Player().sign_up("hari", email=spelling).text
        assert TAKEN in change(ram, spelling).text
    assert [ask(spelling).status for spelling in SPELLINGS * 2] == [302] * 5 + [429] * 3
    assert [mail.to for mail in mailoutbox] == [SPELLINGS[:1]] * 5


@pytest.mark.parametrize(
    "address", ["İ" * 240 + "@example.com", "İ@example.com", "a@" + "İ" * 60 + ".com", "a" * 250 + "@example.com"]
)
def test_an_address_that_cannot_be_stored_or_sent_to_is_refused(address):
    for page in (ask(address), change(Player("ram"), address), Player().sign_up("sita", email=address)):
        assert page.status == 200
        assert "Enter a valid email address." in page.text or "at most 254" in page.text
    assert not User.objects.exclude(email="").exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("signing_up", [0, 1, 2])
def test_of_two_who_take_an_address_at_once_one_is_told_that_it_is_taken(signing_up):
    pages = []

    def request(name, new):
        player = Player(None if new else name)

        def send():
            pages.append(
                page := player.sign_up(name, email="a@example.com") if new else change(player, "A@example.com")
            )
            return page

        return send

    statuses = at_once(request("sita", signing_up > 0), request("ram", signing_up > 1), meeting_after=['"email_key" ='])
    assert sorted(statuses) == [200, 302]
    assert [TAKEN in page.text for page in pages if page.status == 200] == [True]
    assert User.objects.filter(email="a@example.com").count() == 1


def test_accounts_that_shared_an_address_before_the_upgrade_both_keep_it(mailoutbox):
    sita, ram = Player("sita"), Player("ram")
    User.objects.filter(username="sita").update(email="home@example.com")
    User.objects.filter(username="ram").update(email="Home@example.com")
    import_module("accounts.migrations.0004_fill_email_keys").fill_keys(apps, SimpleNamespace(connection=connection))
    ask("home@example.com")
    assert [mail.body.splitlines()[0] for mail in mailoutbox] == ["Namaste sita,", "Namaste ram,"]
    assert (
        ram.post("/accounts/password/change/", oldpassword=PASSWORD, password1=PASSWORD, password2=PASSWORD).status
        == 302
    )
    assert change(ram, "home@example.com").status == 302
    assert change(sita, "").status == 302
    assert TAKEN in Player().sign_up("hari", email="home@example.com").text
    assert change(ram, "ram@example.com").status == 302
    assert Player().sign_up("hari", email="home@example.com").status == 302
