"""Starting and resuming games, and what each counts for."""

import pytest

from games.engine import GAMES, VARIANTS
from tests.players import AT_NOON, Player, winner
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
PRACTICE = "Practice: not ranked"


@pytest.mark.parametrize("variant", VARIANTS)
def test_everybody_gets_todays_cards_but_new_deals_differ(variant):
    assert Player().today(variant).piles == Player().today(variant).piles
    player = Player()
    first, second = (player.start(f"/play/{variant}/new/").look() for _ in range(2))
    assert first.piles != second.piles


def test_todays_deal_is_resumed_where_it_was_left_on_any_device():
    player, other_phone = Player("quick"), Player()
    player.today()
    moved = player.act("s")
    other_phone.sign_in("quick")
    assert other_phone.today().piles == moved.piles
    assert other_phone.url == player.url


def test_a_faster_second_attempt_is_practice():
    player = winner("quick", 90)
    assert PRACTICE in player.today().text
    assert "Practice counts towards no record or board." in player.win(30).text
    assert player.board().rows == [(1, "quick", 90_000)]
    assert player.records().figures == {"Played": "1", "Won": "1", "Best time": "1:30.0"}


def test_giving_up_spends_the_ranked_attempt_even_without_a_move():
    player = Player("quick")
    assert PRACTICE not in player.today().text
    player.press("give-up")
    assert PRACTICE in player.today().text
    player.win()
    assert player.board().rows == []
    assert PRACTICE not in player.today("klondike-3").text


def test_a_typed_deck_counts_for_nothing():
    player = Player("quick")
    assert PRACTICE in player.practise().text
    player.win()
    assert (player.board().rows, player.records().figures) == ([], {})


def test_a_deck_may_be_typed_as_people_write_cards():
    typed = WON_DEALS["freecell"]["deck"].replace("T", "10").replace("H", "♥").replace(" ", ", ").lower()
    assert Player().practise("freecell", typed).piles == Player().practise("freecell").piles


def test_a_bad_deck_is_given_back_with_its_fault():
    typed = WON_DEALS["freecell"]["deck"].replace("QC", "AS")
    page = Player().post("/play/freecell/new/", deck=typed)
    assert page.status == 400
    assert "missing: QC. There are too many of: AS." in page.text
    assert page.root.tags("textarea")[0].text == typed


@pytest.mark.parametrize("field", ["deck", "number"])
def test_a_numbered_deal_is_practice(field):
    page = Player().start("/play/freecell/new/", **{field: "#६१७"}).look()
    assert page.piles["t1"] == ["7D", "TD", "TH", "KD", "4C", "4S", "JD"]
    assert PRACTICE in page.text


def test_only_freecells_page_asks_for_a_number_and_gives_a_bad_one_back():
    assert [game for game in GAMES if Player().get(f"/games/{game}/").root.having("name", "number")] == ["freecell"]
    page = Player().post("/play/freecell/new/", number="2000000")
    assert (page.status, page.root.having("name", "number")[0]["value"]) == (400, "2000000")
    assert "whole numbers from 1 to 1,000,000" in page.text
    assert "This game has no numbered deals" in Player().post("/play/spider-1/new/", number="1").text


@pytest.mark.parametrize("start", [Player.today, Player.new])
def test_same_cards_is_practice_and_waits_for_the_game_to_end(start):
    player = Player()
    dealt, url = start(player), player.url
    assert player.start(f"{url}again/").url == url
    player.press("give-up")
    page = player.start(f"{url}again/").look()
    assert (page.state, page.piles) == ("playing", dealt.piles)
    assert PRACTICE in page.text
