"""One player cannot empty the pool of winnable deals, and its last few are for races."""

import pytest

from games.deals.shuffle import new_seed, shuffled
from games.engine import VARIANTS
from games.models import Game, PoolDeal
from tests.friends import lobby_of
from tests.players import AT_NOON, Player, later

pytestmark = AT_NOON


@pytest.fixture(autouse=True)
def _full_pool(settings):
    settings.POOL_SIZE = 10
    restock(10)


def restock(deals, grade=""):
    decks = (shuffled(VARIANTS["klondike-1"], new_seed()) for _ in range(deals))
    PoolDeal.objects.bulk_create(PoolDeal(variant="klondike-1", deck=deck, grade=grade) for deck in decks)


def draws(player):
    return player.post("/play/klondike-1/new/", winnable="on").status == 302


def races(host, other):
    return host.post(f"{lobby_of(host, other)}start/").status == 302


def decks():
    return list(Game.objects.values_list("deck", flat=True))


def test_one_player_leaves_deals_for_others_and_for_races():
    greedy = Player()
    assert [draws(greedy) for _ in range(10)] == [True] * 7 + [False] * 3
    assert len(set(decks())) == 7
    assert draws(Player())
    assert [races(Player(), Player()) for _ in range(4)] == [True] * 3 + [False]
    assert len(set(decks())) == 10


def test_a_player_who_has_had_them_all_draws_again_once_the_pool_is_refilled():
    greedy = Player()
    while draws(greedy):
        pass
    restock(1)
    assert [draws(greedy), draws(greedy)] == [True, False]


def test_a_crowd_gets_five_easy_deals_each_and_nobody_one_twice():
    restock(10, "easy")
    for player in [Player() for _ in range(8)] * 5:
        player.start("/play/klondike-1/new/", grade="easy")
    assert Game.objects.filter(grade="easy").values("player", "deck").distinct().count() == 40
    assert PoolDeal.objects.filter(grade="easy").count() == 3  # the races' reserve


def test_while_a_grade_has_run_out_the_most_like_it_is_dealt_and_the_player_is_told():
    restock(4, "medium"), restock(4, "hard")
    player = Player()
    pages = [player.start("/play/klondike-1/new/", grade="easy").look().table.text for _ in range(3)]
    assert all("No Easy deal was ready" in page for page in pages)
    assert [label in page for page, label in zip(pages, ["· Medium", "· Hard", "· winnable"], strict=True)] == [
        True
    ] * 3


def test_one_racer_cannot_empty_it_with_new_hosts_either():
    greedy = Player()
    assert [races(Player(), greedy) for _ in range(6)] == [True] * 4 + [False] * 2
    assert races(Player(), Player())
    restock(2)
    with later(601):
        assert races(Player(), greedy)
