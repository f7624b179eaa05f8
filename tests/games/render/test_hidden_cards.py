"""No page of a game in play tells what its face-down cards are."""

import re

import pytest

from games.engine import VARIANTS, deal
from games.engine.cards import is_down
from tests.players import AT_NOON, Player, store_daily

pytestmark = AT_NOON


def reverse_hidden(variant, deck, turned):
    """The deck with its face-down cards in another order, except the first `turned` of the stock."""
    piles = deal(VARIANTS[variant], [f"{at:02x}" for at in range(len(deck))]).piles  # each "card" is its place
    hidden = [card for pile, cards in piles.items() if pile != "s" for card in cards if is_down(card)]
    hidden += piles["s"][::-1][turned:]
    places = [int(card[1:], 16) for card in hidden]
    swaps = dict(zip(places, reversed(places), strict=True))
    return [deck[swaps.get(at, at)] for at in range(len(deck))]


def all_that_is_seen(variant, deck):
    player = Player()
    pages = [player.practise(variant, " ".join(deck)), player.act("s"), player.act("t9-t9"), player.act("s", seq=9)]
    pages += [player.act("undo"), player.press("pause"), player.press("resume"), player.press("restart")]
    pages += [player.get("/"), player.records(variant)]
    return [re.sub(r'value="\w{64}"', "", page.html.replace(player.url, "")) for page in pages]


@pytest.mark.parametrize(
    ("variant", "turned"), [("klondike-1", 1), ("klondike-3", 3), ("spider-1", 10), ("spider-4", 10), ("accordion", 1)]
)
def test_decks_that_differ_only_in_hidden_cards_give_the_same_pages(variant, turned):
    deck = store_daily(variant).deck.split()
    other = reverse_hidden(variant, deck, turned)
    assert other != deck
    assert all_that_is_seen(variant, deck) == all_that_is_seen(variant, other)


def test_a_daily_table_names_only_its_face_up_cards():
    daily, page = store_daily(), Player().today()
    assert page.piles["t3"] == ["#", "#", "4C"]
    assert page.piles["s"] == ["#"] * 24
    named = set(re.findall(r"\b[A2-9TJQK][SHDC]\b", page.html.split("</main>")[0]))
    assert named == {page.piles[f"t{number}"][-1] for number in range(1, 8)}
    assert daily.seed not in page.html
    assert len(page.root.having("data-card")) == sum(map(len, page.piles.values())) == 52
