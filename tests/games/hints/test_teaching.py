"""Hints give reasons, and Review tells a mistake from bad luck."""

import pytest

from games.coach import play_deal
from games.deals.shuffle import shuffled
from games.deals.supply import coach_day
from games.engine import VARIANTS, Verdict, deal
from games.hints.hint_store import HintStore
from games.workers import note_alive
from tests.games.hints.test_solver_help import blunder, consult, review  # noqa: F401
from tests.players import AT_NOON, TODAY, Player, store_daily

pytestmark = AT_NOON


@pytest.fixture(autouse=True)
def _a_worker(_empty_cache):
    note_alive(seconds=3600)


def notice(page):
    return page.table.having("class", "notice")[0].text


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
    assert "it turns up a card in the column with the most face-down cards." in said


def test_where_the_coach_would_lose_hints_still_win_and_name_the_move_that_loses():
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
    assert HintStore("tripeaks", deck).advice(deal(variant, deck.split())).verdict == Verdict.WINNABLE
    assert 0 < sum("onto the waste” would lose, as the face-down cards lie." in each for each in said) < len(said) / 2
