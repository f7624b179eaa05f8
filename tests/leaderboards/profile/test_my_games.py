"""The list of a player's finished games."""

import pytest

from games.models import Review
from leaderboards.models import Result
from leaderboards.results.storage import rule_on
from tests.players import AT_NOON, MIDNIGHT, Player, later, winner, winning_line

pytestmark = AT_NOON


def listed(player, **query):
    lists = player.get("/me/games/", **query).root.having("class", "finished")
    return [item for each in lists for item in each.tags("li")]


def replay_in(item):
    return next(link["href"] for link in item.tags("a") if link.text == "Replay")


def test_a_visitor_has_no_games_and_a_way_to_one():
    winner("stranger")
    visitor = Player()
    assert "/me/games/" in visitor.get("/me/").links
    assert "You have not finished a game yet. Today’s deals" in visitor.get("/me/games/").text


@pytest.mark.parametrize("name", ["me", None])
def test_finished_games_are_listed_latest_first_in_pages(name, time_machine, monkeypatch):
    monkeypatch.setattr("leaderboards.profile.my_games.GAMES_ON_A_PAGE", 2)
    player = winner(name, 60)
    time_machine.shift(100)
    player.practise("freecell"), player.press("give-up")
    time_machine.shift(100)
    player.new("accordion"), player.act(*["s"] * 39), player.press("give-up")
    player.new(), player.act("s")
    assert [item.text for page in (1, 2) for item in listed(player, page=page)] == [
        "Accordion New deal, 10 March 2026 52 piles · 39 moves Replay Review",
        "FreeCell Practice, 10 March 2026 Given up · 0 moves Replay Review",
        f"Klondike · One card Deal of 10 March 2026 Won in 1:00 · {len(winning_line())} moves Replay",
    ]
    assert "?page=2" in player.get("/me/games/").links


def test_todays_deal_won_can_be_reviewed_from_the_list_after_midnight(time_machine):
    player = Player()
    player.today(), player.win()
    (item,) = listed(player)
    assert not item.tags("form")
    time_machine.move_to(MIDNIGHT)
    (form,) = listed(player)[0].tags("form")
    assert (form["method"], form["action"]) == ("post", f"{player.url}review/")
    Review.objects.create(game_id=player.url.split("/")[2], depth=None, proved=False)
    (item,) = listed(player)
    assert not item.tags("form")
    assert player.get(item.tags("a")[-1]["href"]).status == 200


def test_a_game_with_no_result_has_a_replay_for_its_player_alone():
    player = Player()
    player.new()
    turned = player.act("s").piles
    player.press("give-up")
    replay = replay_in(listed(player)[0])
    assert player.get(replay, step=1).piles == turned
    assert "/me/games/" in player.get(replay).links
    assert len(player.poll(f"{replay}?from=0").root.having("data-ms")) == 2
    with later(2 * 24 * 3600):
        assert {other.get(replay).status for other in (Player(), Player("other"))} == {404}


def test_a_game_in_play_has_no_replay():
    player = Player()
    player.new(), player.press("pause")
    assert player.get(f"/me/games/{player.url.split('/')[2]}/replay/").status == 404


def test_a_voided_win_does_not_read_won():
    player = winner("quick")
    rule_on(Result.objects.get(), Result.Ruling.VOID)
    (item,) = listed(player)
    assert "Voided by staff" in item.text
    assert "Won" not in item.text
