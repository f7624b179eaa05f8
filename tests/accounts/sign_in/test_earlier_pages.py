"""Pages that were open before something changed in another tab."""

import pytest
from django.test import Client

from accounts.models import User
from tests.forms import form_at
from tests.players import AT_NOON, PASSWORD, Player, store_daily

pytestmark = AT_NOON
DEAL = "/play/klondike-1/today/"


@pytest.fixture
def signed_in_since():
    """A browser, and a form from before it signed in."""
    store_daily(), Player("सीता")
    client = Client(enforce_csrf_checks=True)
    form = form_at(client, "/", DEAL)
    assert form_at(client, "/accounts/login/").filled(login="सीता", password=PASSWORD).send(client).status == 302
    return client, form


def test_a_tab_from_before_signing_in_starts_the_deal_for_the_account(signed_in_since):
    client, form = signed_in_since
    assert form.send(client).response.url == User.objects.get(username="सीता").games.get().get_absolute_url()


def test_its_token_serves_no_other_site_no_other_browser_and_nothing_that_changes_the_account(signed_in_since):
    client, form = signed_in_since
    other = Client(enforce_csrf_checks=True)
    answers = [
        client.post(DEAL, form.fields, headers={"Origin": "https://elsewhere.example"}),
        client.post(DEAL, form_at(other, "/", DEAL).fields),
        other.post(DEAL, form.fields),
        client.post("/accounts/export/", form.fields),
    ]
    assert [answer.status_code for answer in answers] == [403] * 4


def test_preferences_chosen_in_two_tabs_both_hold():
    player = Player("राम")
    player.post("/accounts/preferences/", theme="dark", back="himal", felt="forest", sounds="on")
    first, second = (form_at(player.client, "/accounts/preferences/") for _ in range(2))
    first.filled(felt="lake").send(player.client)
    del second.fields["sounds"]
    second.send(player.client)
    kept = User.objects.get().preferences
    assert (kept["felt"], kept["sounds"], kept["theme"]) == ("lake", False, "dark")


def test_saving_no_email_address_says_so():
    player = Player("राम")
    for address, said in ("ram@example.com", "To confirm ram@example.com"), ("", "no email address now"):
        assert said in player.get(player.post("/accounts/email/", email=address, password=PASSWORD).response.url).text
