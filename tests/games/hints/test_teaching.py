"""Hints give reasons, and Review tells a mistake from bad luck."""

import re

import pytest

from games.coach import play_deal
from games.deals.shuffle import shuffled
from games.deals.supply import coach_day
from games.engine import VARIANTS, Verdict, deal, make_move, read_actions
from games.engine.cards import is_down
from games.engine.key_moves import Finding
from games.hints.knowledge import Knowledge
from games.models import Game, Review
from games.render.game_words import hint_text
from games.render.words import card_name
from games.workers import note_alive
from tests.games.hints.test_solver_help import blunder, consult, review  # noqa: F401
from tests.players import AT_NOON, TODAY, Player, store_daily
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


@pytest.fixture(autouse=True)
def _a_worker(_empty_cache):
    note_alive(seconds=3600)


def notice(page):
    return page.table.having("class", "notice")[0].text


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_every_hint_has_a_reason_and_names_no_number_or_hidden_card(variant):
    position, line = (
        deal(variant, WON_DEALS[variant.name]["deck"].split()),
        read_actions(WON_DEALS[variant.name]["line"]),
    )
    reasons = set()
    for at, move in enumerate(line):
        said = hint_text(position, line[at:])
        reasons.add(re.fullmatch(r"[^:]+: (.+)\.", said)[1])
        assert not re.search(r"(column|pile|cell|place) \d", said)
        cards = [card for cards in position.piles.values() for card in cards]
        hidden = {card[1:] for card in cards if is_down(card)} - set(cards)
        assert not [card for card in hidden if f"the {card_name(card)}" in said]
        position = make_move(position, move)
    assert len(reasons) > 2


def test_todays_hints_are_ready_with_no_search_and_win():
    store_daily("klondike-3")
    coach_day(TODAY, lambda: False)
    player, said = Player(), set()
    page = player.today("klondike-3")
    while page.state == "playing":
        page = player.press("hint")
        said.add(notice(page).partition(": ")[2])
        page = player.act(page.table["data-hint"])
    assert page.state == "won"
    assert "it turns up a card in the longest column." in said


def test_where_the_coach_would_lose_hints_still_win_and_admit_the_peek():
    variant = VARIANTS["tripeaks"]
    deck = next(
        deck
        for deck in (shuffled(variant, f"peek {seed}") for seed in range(50))
        if play_deal(deal(variant, deck.split())).left
    )
    player, said = Player(), []
    page = player.practise("tripeaks", deck)
    while page.state == "playing":
        page = consult(player)
        said.append(notice(page))
        page = player.act(page.table["data-hint"])
    assert Knowledge("tripeaks", deck).advice(deal(variant, deck.split())).verdict == Verdict.WINNABLE
    assert 0 < sum("only a peek could know" in each for each in said) < len(said) / 2


def test_a_losing_move_in_plain_sight_is_a_mistake_that_can_be_tried_again(blunder):  # noqa: F811
    good, bad = blunder
    player = Player()
    player.new("accordion")
    before = player.act(*good).piles
    player.act(*bad), player.press("give-up")
    page = review(player)
    assert f"A mistake Move {len(good) + 1}" in page.text
    assert "Better:" in page.text and page.root.tags("polyline")
    assert review(player, move=len(good) + 1).piles == before
    assert review(player, move=9999).status == 404
    tries = f"{player.url}review/try/"
    assert player.post(tries, made=9999).status == 404
    again = player.start(tries, made=len(good)).look()
    assert (again.piles, "Practice" in again.table.text) == (before, True)


def test_the_coachs_own_loss_is_bad_luck_and_no_mistake():
    variant = VARIANTS["tripeaks"]
    decks = (shuffled(variant, f"peek {seed}") for seed in range(50))
    deck, line = next((deck, played.line) for deck in decks if (played := play_deal(deal(variant, deck.split()))).left)
    player = Player()
    player.practise("tripeaks", deck), player.act(*map(str, line)), player.press("give-up")
    page = review(player)
    assert ("Bad luck" in page.text, "No clear mistake was found" in page.text) == (True, True)
    assert Finding.MISTAKE not in [fields[1] for fields in Review.objects.get().key_moves]


def test_a_won_game_has_a_chart_that_ends_in_a_win():
    player = Player()
    player.new("tripeaks"), player.win()
    assert "The chance of winning" in review(player).text
    assert Review.objects.get().chances[-1] == [Game.objects.get().moves, 100]


def test_todays_deal_cannot_be_tried_from_a_review():
    player = Player()
    player.today(), player.act("s"), player.press("give-up")
    assert player.post(f"{player.url}review/try/", made=1).response.url == f"{player.url}review/"
    assert Game.objects.count() == 1
