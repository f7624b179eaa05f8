"""What a race tells a newcomer, and those who have finished."""

import json

import pytest

from games.models import Game, PoolDeal
from leaderboards.models import Result
from tests.forms import form_at
from tests.friends import after_countdown, challenge_of, live_url, lobby_of, race_of
from tests.players import AT_NOON, Player, later
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


def test_a_racer_who_has_finished_is_told_of_the_rematch_and_named_in_its_lobby():
    host, friend = Player("सीता"), Player("राम")
    url = race_of(host, friend)
    with after_countdown():
        host.win(60), friend.win(70)
        strip = live_url(friend.look(), "race")
        lobby = host.post(f"{url}rematch/").response.url
        assert friend.poll(strip).root.having("id", "rematch")
        assert "not here yet: राम" in host.get(lobby).text
        friend.post(f"{url}rematch/")
        assert "not here yet" not in host.get(lobby).text


def test_a_shared_result_has_its_place():
    host, friend = Player("सीता"), Player("राम")
    race_of(host, friend)
    with after_countdown():
        friend.win(60), host.win(70)
    assert "Place 2 of 2, Won in 1:10" in Player().get(f"/result/{Result.objects.get(ms=70_000).key}/").text


def test_a_newcomer_gets_the_rules_and_a_lesson():
    host, newcomer = Player("सीता"), Player()
    lobby = lobby_of(host, variant="pyramid")
    assert f"{lobby}rules/" in newcomer.get(lobby).links
    rules = newcomer.get(f"{lobby}rules/")
    assert "How to play Pyramid" in rules.text and lobby in rules.links and not rules.root.tags("form")
    race_of(host, newcomer, variant="pyramid")
    with after_countdown():
        assert newcomer.look().root.having("data-teaches", "pair")


def test_a_nameless_guest_adds_a_name_in_the_lobby_and_a_refused_one_stays_on_the_races_page():
    host, guest = Player("सीता"), Player()
    url = lobby_of(host, guest)
    form = form_at(guest.client, url)
    refused = form.filled(nickname="<>").send(guest.client)
    assert (form.action, refused.root.having("id", "nickname")[0]["value"]) == (url, "<>")
    assert refused.root.having("role", "alert") and "सीता" in refused.text
    assert form.filled(nickname="राम").send(guest.client).response.url == url
    assert "राम (guest)" in host.get(url).text


def test_a_name_refused_on_a_races_shared_result_stays_there():
    host, visitor = Player("सीता"), Player()
    race_of(host, Player())
    with after_countdown():
        host.win(60)
    page = f"/result/{Result.objects.get().key}/"
    assert form_at(visitor.client, page, "/race/new/").filled(nickname="<>").send(visitor.client).response.url == page
    assert visitor.get(page).root.having("class", "message")


def test_a_racer_who_reads_the_rules_is_not_away_and_is_taken_to_the_table():
    host, reader = Player("सीता"), Player("राम")
    lobby = lobby_of(host, reader)
    poll = live_url(reader.get(f"{lobby}rules/"))
    with later(50):
        assert reader.poll(poll).status == 204
    with later(90):
        assert "away" not in [tag.text for tag in host.get(lobby).root.having("class", "tag")]
        PoolDeal.objects.create(variant="klondike-1", deck=WON_DEALS["klondike-1"]["deck"])
        host.post(f"{lobby}start/")
        table = Game.objects.get(player__username="राम").get_absolute_url()
        assert reader.poll(poll).response["HX-Redirect"] == table
        assert reader.client.get(poll).url == table  # with no script
        assert not reader.get(f"{lobby}rules/").root.having("hx-get")  # after Back


def test_a_challenges_rules_lead_back_to_it():
    link = challenge_of(Player("सीता"))
    assert f"{link}rules/" in Player().get(link).links
    rules = Player().get(f"{link}rules/")
    assert link in rules.links and not rules.root.tags("form")


def can_study(player):
    """By playing the cards again, by a review, and by the export."""
    (exported,) = (
        game for game in json.loads(player.post("/accounts/export/").html)["games"] if game["kind"] == "race"
    )
    reviews = player.get(f"{player.url}review/").status != 403
    return [player.post(f"{player.url}again/").response.url != player.url, reviews, exported["deck"] is not None]


@pytest.mark.parametrize("ending", ["all finish", "goes quiet"])
def test_a_races_cards_cannot_be_studied_until_it_is_over(ending):
    quitter, other = Player("सीता"), Player("राम")
    race_of(quitter, other)
    with after_countdown():
        quitter.press("give-up")
        assert can_study(quitter) == [False] * 3
        assert "once the race is over" in quitter.look().root.having("class", "notice refusal")[0].text
        if ending == "all finish":
            other.win(60)
    with after_countdown(61 if ending == "all finish" else 601):
        assert can_study(quitter) == [True] * 3


@pytest.mark.parametrize(
    ("ending", "words"), [("won", "beat me"), ("hinted", "that I played"), ("lost", "did not win")]
)
def test_a_challenge_claims_no_more_than_its_game_did(ending, words):
    player = Player("सीता")
    player.new()
    if ending == "hinted":
        player.press("hint")
    player.press("give-up") if ending == "lost" else player.win()
    page = player.get(player.post(f"{player.url}challenge/").response.url)
    said = page.root.having("data-share")[0]["data-text"], page.root.having("property", "og:description")[0]["content"]
    assert [words in each for each in said] == [True, True]
