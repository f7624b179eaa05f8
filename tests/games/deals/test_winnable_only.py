"""The “winnable only” tick, and the pool that it draws on."""

import pytest

from accounts.models import User
from games.engine import VARIANTS
from games.models import Game, PoolDeal
from games.play.new_games import start_winnable
from tests.players import AT_NOON, Player
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
NEW, SETTING = "/play/klondike-1/new/", "/games/klondike/setting/"


@pytest.fixture(autouse=True)
def _pool(settings):
    settings.POOL_SIZE = 2
    PoolDeal.objects.bulk_create(PoolDeal(variant="klondike-1", deck=WON_DEALS["klondike-1"]["deck"]) for _ in range(2))


def is_ticked(player):
    return "checked" in player.get("/games/klondike/").root.having("type", "checkbox")[0]


def gets_winnable(player, **fields):
    return Game.objects.get(pk=player.start(NEW, **fields).url.split("/")[2]).proved


def test_a_tables_new_deal_follows_the_last_choice():
    player = Player()
    assert not gets_winnable(player, winnable="usual")
    assert gets_winnable(player, winnable="on")
    assert (gets_winnable(player, winnable="usual"), is_ticked(player)) == (True, True)
    assert not gets_winnable(player, winnable="off")
    assert (gets_winnable(player, winnable="usual"), is_ticked(player)) == (False, False)


def test_no_field_gives_a_random_deal_and_leaves_the_choice():
    player = Player()
    player.start(NEW, winnable="on")
    assert (gets_winnable(player), is_ticked(player)) == (False, True)


def test_the_tick_is_kept_alone_and_with_a_change_of_setting():
    player = Player()
    player.post(SETTING, variant="klondike-3", winnable="on")
    assert is_ticked(player)
    player.post(SETTING, variant="klondike-1")
    assert is_ticked(player)
    assert player.post(SETTING, winnable="off").status == 204
    assert not is_ticked(player)


def test_an_empty_pool_offers_a_random_deal():
    PoolDeal.objects.all().delete()
    page = Player().post(NEW, winnable="on")
    (offer,) = [form for form in page.root.having("action", NEW) if "Take a random deal" in form.text]
    assert (page.status, offer.having("name", "winnable")) == (503, [])


def test_a_start_that_fails_leaves_its_deal_in_the_pool():
    with pytest.raises(ValueError, match="unsaved"):
        start_winnable(User(), VARIANTS["klondike-1"])
    assert PoolDeal.objects.count() == 2
