"""Each table route as its owner, as a stranger and with the wrong method."""

import uuid

import pytest
from django.test import Client

from games.models import Game
from tests.players import AT_NOON, Player

pytestmark = AT_NOON
CONTROLS = {
    **dict.fromkeys(["act", "hint", "rewind", "restart", "give-up", "pause", "resume", "return"], 200),
    "leave": 204,
    "again": 302,
}
FIELDS = {"seq": 0, "actions": "s", "visit": 1}


@pytest.fixture
def owner():
    owner = Player()
    owner.new()
    return owner


def stored():
    return list(Game.objects.order_by("pk").values())


@pytest.mark.parametrize(("control", "status"), CONTROLS.items())
def test_a_control_answers_only_its_owner_and_only_a_post(owner, control, status):
    guest, path = Player(), f"{owner.url}{control}/"
    guest.new()
    before = stored()
    for stranger in Player(), guest, Player("stranger"):
        assert stranger.post(path, htmx=True, **FIELDS).status == 404
    assert owner.get(path, **FIELDS).status == 405
    assert owner.post(f"/table/{uuid.uuid4()}/{control}/", **FIELDS).status == 404
    assert stored() == before
    assert owner.press(control, **FIELDS).status == status


@pytest.mark.parametrize("control", [control for control in CONTROLS if control != "leave"])
def test_a_control_without_htmx_redirects_to_the_table(owner, control):
    assert owner.post(f"{owner.url}{control}/", **FIELDS).response.url == owner.url


def test_a_table_is_shown_only_to_its_owner_and_is_never_cached(owner):
    assert [stranger.get(owner.url).status for stranger in (Player(), Player("stranger"))] == [404, 404]
    assert owner.post(owner.url).status == 405
    assert "no-store" in owner.look().response["Cache-Control"]


@pytest.mark.parametrize("path", ["/play/freecell/today/", "/play/freecell/new/", "/games/spider/setting/"])
def test_following_a_link_starts_nothing(path):
    assert Player().get(path).status == 405


def test_a_post_needs_the_csrf_token(owner):
    client = Client(enforce_csrf_checks=True)
    client.cookies = owner.client.cookies
    assert client.post(f"{owner.url}act/", FIELDS).status_code == 403
    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.post(f"{owner.url}act/", FIELDS, headers=token).status_code == 302
    assert owner.look().seq == 1
