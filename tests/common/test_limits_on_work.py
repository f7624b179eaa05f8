"""Limits count the work that a request asks for, and come before it."""

import json
from dataclasses import replace

import pytest

from games.engine import VARIANTS
from games.models import Game
from games.offline import views as offline
from tests.players import AT_NOON, Player, later
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
DECK = WON_DEALS["freecell"]["deck"]


def keep(player):
    player.get("/me/offline/")  # which names the phone
    return player.post("/me/offline/deals/", htmx=True, variant="freecell", count=10)


def test_new_guests_at_one_address_share_a_count_of_deals_and_asking_again_is_free(settings, monkeypatch):
    settings.POOL_SIZE = 0
    monkeypatch.setattr(offline, "DEALINGS", replace(offline.DEALINGS, for_an_address=25))
    first, second, third, fourth = (Player() for _ in range(4))
    statuses = [keep(player).status for player in (first, first, second, third, fourth, first)]
    assert statuses == [200, 200, 200, 429, 429, 200]
    assert Game.objects.count() == 25
    with later(60):
        assert len(json.loads(keep(third).html)["deals"]) == 10
    assert Game.objects.count() == 30


@pytest.mark.parametrize("deck", ["AS\n" * 5000, "\n" * 301 + DECK, DECK + " " * 5000], ids=["both", "lines", "wide"])
def test_a_huge_deck_is_refused_by_its_size_and_stays_in_the_form(deck):
    refused = Player().post("/play/freecell/new/", deck=deck)
    assert (refused.status, "at most 5,000 characters, on 300 lines" in refused.text) == (400, True)
    assert refused.root.tags("textarea")[0].text.split() == deck.split()


def test_the_largest_pack_fits_with_a_card_on_each_line_and_all_the_room_that_the_form_gives():
    deck = "\n".join(VARIANTS["spider-4"].pack).ljust(5000).replace("\n", "\r\n")  # as a browser sends it
    assert "too long" not in Player().post("/play/spider-4/new/", deck=deck).text


def test_decks_that_are_refused_count_too():
    player = Player()
    player.new()
    assert [player.post("/play/freecell/new/", deck="AS").status for _ in range(121)] == [400] * 120 + [429]
