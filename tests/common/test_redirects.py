"""Signing in, changing the language and making a mistake all keep the invitation."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.forms import form_at, forms_on
from tests.friends import lobby_of
from tests.players import AT_NOON, PASSWORD, Player, store_daily

pytestmark = AT_NOON


def link(page, text):
    return next(each["href"] for each in page.root.tags("a") if each.text == text)


def test_the_invitation_survives_the_header_and_every_page_on_the_way_in():
    race, player = lobby_of(Player("host")), Player()
    url = race
    for text in ["Sign in", "Sign up", "Sign in", "Forgot your password?", "Sign in", "Sign in", "Sign up"]:
        url = link(player.get(url), text)
        assert parse_qs(urlsplit(url).query) == {"next": [race]}
    refused = form_at(player.client, url).filled(username="host").send(player.client)
    assert link(refused, "Sign in") == f"/accounts/login/?next={race}"
    url = player.get(link(refused, "नेपाली")).response.url
    form = form_at(player.client, url).filled(username="quick", password1=PASSWORD, password2=PASSWORD)
    assert form.send(player.client).response.url == race


def test_after_errors_the_links_lead_to_the_forms_page_and_not_its_address():
    page, player = "/friends/", Player()
    form = form_at(player.client, page, "/race/new/")
    for _ in range(2):
        refused = form.filled(nickname="<>").send(player.client)
        assert player.get(link(refused, "नेपाली")).response.url == page
        player.get("/language/en/")
        assert link(refused, "Sign in") == f"/accounts/login/?next={page}"
        form = next(each for each in forms_on(refused, form.action) if each.action == form.action)


def test_a_form_in_a_polled_part_names_the_whole_page():
    store_daily()
    board = "/leaderboard/klondike-1/"
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{board}", "Host": "testserver"}
    assert f'name="form_page" value="{board}"' in Player().client.get(board, {"seen": "old"}, headers=headers).text


@pytest.mark.parametrize("page", ["https://elsewhere.example/", "//elsewhere.example/", "javascript:alert(1)", "/\0"])
def test_a_form_cannot_name_a_page_of_another_site(page):
    refused = Player().post("/play/freecell/new/", deck="AS", form_page=page)
    assert (link(refused, "Sign in"), link(refused, "नेपाली")) == ("/accounts/login/", "/language/ne/")


def test_only_the_first_error_takes_the_focus():
    refused = Player().post("/accounts/signup/", username="<>", password1="a", password2="b")
    (focused,) = refused.root.having("autofocus")
    assert focused.text.startswith("A name can have letters")
