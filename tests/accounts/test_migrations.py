"""Accounts as release 4bfdfdf stored them."""

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from tests.accounts.mail.test_addresses import TAKEN, ask, change
from tests.accounts.sign_in.test_recovery import recover
from tests.players import PASSWORD, Player

pytestmark = pytest.mark.django_db(transaction=True)
HOME = "home@example.com"


@pytest.fixture
def store():
    """Stores a row of a model as it was, where `upgrade` is then called."""
    executor = MigrationExecutor(connection)
    released = ("accounts", "0005_doubted_names_and_recovery_codes")
    executor.migrate([released])
    libraries = [node for node in executor.loader.graph.leaf_nodes() if node[0] in ("account", "socialaccount")]
    apps = executor.loader.project_state([released, *libraries]).apps
    yield lambda model, **fields: apps.get_model(model).objects.create(**fields)
    upgrade()


def upgrade():
    call_command("migrate", verbosity=0)


def account(store, name, password=PASSWORD, **fields):
    return store("accounts.User", username=name, name_key=name, password=make_password(password), **fields)


def test_stored_addresses_go_on_working_and_those_who_shared_one_both_keep_it(store, mailoutbox):
    store("account.EmailAddress", user=account(store, "sita", email=HOME, email_key=HOME), email=HOME, primary=True)
    account(store, "ram", email="Home@example.com", email_key=HOME, shares_email=True)
    upgrade()
    ask(HOME)
    assert [mail.body.splitlines()[0] for mail in mailoutbox] == ["Namaste sita,", "Namaste ram,"]
    sita, ram, hari = Player(), Player(), Player("hari")
    sita.sign_in(HOME), ram.sign_in("ram")
    for page in sita.get("/accounts/"), ram.get("/accounts/"):
        assert HOME in page.text.lower() and "not confirmed" not in page.text
    change(sita, ""), change(hari, HOME), change(ram, "ram@example.com")
    confirmation = mailoutbox.pop()
    assert TAKEN in hari.get(hari.confirm_address().response.url).text
    assert Player().sign_in(HOME).status == 302
    mailoutbox.append(confirmation)
    ram.confirm_address(), change(hari, HOME), hari.confirm_address()
    assert dict(User.objects.values_list("username", "email")) == {"sita": "", "ram": "ram@example.com", "hari": HOME}


def test_codes_renamed_players_and_accounts_that_google_made(store):
    store("accounts.RecoveryCode", account=account(store, "sita"), hashed=make_password("1234"))
    store("accounts.FormerName", account=account(store, "player 7"), name_key="rude")
    for name, password in ("made", None), ("linked", PASSWORD):
        store("socialaccount.SocialAccount", user=account(store, name, password), provider="google", uid=name)
    upgrade()
    assert recover("sita", "1234").status == 302
    assert "removed that name" in Player().sign_up("Rude").text
    (renamed := Player()).sign_in("rude")
    assert "Choose your name" in renamed.get("/").text
    assert [each.username for each in User.objects.filter(made_by_google=True)] == ["made"]
