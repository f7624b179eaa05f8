"""One player cannot empty the pool of winnable deals, and its last few are for races."""

import pytest

from games.models import PoolDeal
from tests.friends import lobby_of
from tests.players import AT_NOON, Player, later
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


@pytest.fixture(autouse=True)
def _full_pool(settings):
    settings.POOL_SIZE = 10
    restock(10)


def restock(deals):
    deck = WON_DEALS["klondike-1"]["deck"]
    PoolDeal.objects.bulk_create(PoolDeal(variant="klondike-1", deck=deck) for _ in range(deals))


def draws(player):
    return player.post("/play/klondike-1/new/", winnable="on").status == 302


def races(host, other):
    return host.post(f"{lobby_of(host, other)}start/").status == 302


def test_one_player_leaves_deals_for_others_and_for_races():
    greedy = Player()
    assert [draws(greedy) for _ in range(10)] == [True] * 4 + [False] * 6
    assert draws(Player())
    assert races(Player(), Player())


def test_a_player_who_has_had_their_share_draws_again_once_the_pool_is_refilled_or_later():
    greedy = Player()
    while draws(greedy):
        pass
    restock(1)
    assert [draws(greedy), draws(greedy)] == [True, False]
    with later(601):
        assert draws(greedy)


def test_a_crowd_leaves_the_reserve_to_races():
    assert [draws(Player()) for _ in range(8)] == [True] * 7 + [False]
    assert [races(Player(), Player()) for _ in range(4)] == [True] * 3 + [False]


def test_one_racer_cannot_empty_it_with_new_hosts_either():
    greedy = Player()
    assert [races(Player(), greedy) for _ in range(6)] == [True] * 4 + [False] * 2
    assert [draws(greedy) for _ in range(3)] == [True, True, False]
    assert draws(Player())
    assert races(Player(), Player())
