"""Parts of pages that are rendered once, and then reused."""

import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from accounts.models import User
from tests.players import AT_NOON, Page, Player, store_daily, winner

pytestmark = AT_NOON


def test_a_part_is_rendered_once_for_each_language_and_each_value():
    template = Template("{% reuse fact %}{{ fact }} {{ other }}{% endreuse %}")
    shown = []
    for other, (language, fact) in enumerate([("en", "<"), ("en", "<"), ("en", "b"), ("ne", "<")]):
        with translation.override(language):
            shown.append(template.render(Context({"fact": fact, "other": str(other)})))
    assert shown == ["&lt; 0", "&lt; 0", "b 2", "&lt; 3"]


def test_a_refused_deck_is_shown_to_its_player_alone():
    for typed in ["first slip", "second slip"]:
        assert typed in Player().post("/play/accordion/new/", deck=typed).html
        assert "slip" not in Player().get("/games/accordion/").html


def test_the_row_of_an_account_that_is_being_deleted_is_nobodys():
    winner("leaving")
    User.objects.update(username=None, is_active=False)
    assert "Sign up to take" not in Player().board().text


@pytest.mark.parametrize("path", ["/", "/games/klondike/", "/leaderboard/", "/leaderboard/klondike-1/?page=1"])
def test_each_visitor_gets_their_own_token_in_every_form(path):
    store_daily()
    for _ in range(2):
        client = Client(enforce_csrf_checks=True)
        page = Page(client.get(path))
        (token,) = {field["value"] for field in page.root.having("name", "csrfmiddlewaretoken")}
        assert {field["value"] for field in page.root.having("name", "form_page")} == {path}
        assert client.post("/play/klondike-1/today/", {"csrfmiddlewaretoken": token}).status_code == 302


@pytest.mark.parametrize("path", ["/", "/games/klondike/", "/leaderboard/", "/leaderboard/klondike-1/"])
def test_nothing_of_one_player_reaches_the_next(path):
    store_daily()
    first = winner("सीता")
    assert first.url in first.get(path).links
    page = Player().get(path)
    assert first.url not in page.links
    assert not page.root.having("class", "me")
