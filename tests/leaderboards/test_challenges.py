import pytest

from tests.friends import challenge_of
from tests.players import AT_NOON, Player

pytestmark = AT_NOON


def accept(player, link, **fields):
    player.variant = "klondike-1"
    return player.start(link, **fields).look()


def sides(player, link):
    return [pair.text for pair in player.get(link).root.having("class", "versus")]


def test_a_guest_plays_the_same_cards_and_both_see_both_results():
    owner, friend, other = Player("सीता"), Player(), Player("other")
    dealt = Player().practise().piles
    link = challenge_of(owner, 60)
    assert not friend.get(link).root.having("data-card")
    poll = owner.get(link).root.having("id", "live")[0]["hx-get"]
    assert owner.poll(poll).status == 204
    assert accept(friend, link, nickname="राम").piles == dealt
    moves = friend.win(50).moves
    assert sides(friend, link) == [f"सीता 1:00.0 {moves} moves You 0:50.0 {moves} moves Winner"]
    assert f"You 1:00.0 {moves} moves राम (guest) 0:50.0 {moves} moves Winner" in owner.poll(poll).text
    accept(other, link)
    assert [len(sides(player, link)) for player in (owner, friend, other)] == [2, 1, 1]


def test_a_challenge_counts_for_nothing_and_is_tried_once():
    owner, friend = Player(), Player("friend")
    link = challenge_of(owner)
    accept(friend, link)
    first = friend.url
    friend.press("hint")
    friend.win(30)
    assert friend.records().figures == {}
    assert sides(friend, link)[0].index("Winner") < sides(friend, link)[0].index("You")
    assert friend.post(link).response.url == first
    assert owner.post(link).response.url == owner.url


def test_a_challenger_cannot_be_their_own_friend():
    owner, twin = Player("owner"), Player()
    link = challenge_of(owner)
    accept(twin, link)
    twin.win(30)
    twin.sign_in("owner")
    assert "A friend ?" in sides(owner, link)[0]
    assert owner.records().figures == {"Played": "1", "Won": "1", "Best time": "1:00.0"}


@pytest.mark.parametrize("kind", ["today", "practise"])
def test_only_ones_own_finished_new_deal_makes_a_challenge(kind):
    player = Player()
    getattr(player, kind)()
    player.win()
    assert player.post(f"{player.url}challenge/").status == 404
    player.new()
    assert player.post(f"{player.url}challenge/").status == 404
    player.press("give-up")
    assert [each.post(f"{player.url}challenge/").status for each in (Player(), player)] == [404, 302]


def test_a_visitor_refused_by_a_full_challenge_does_not_become_the_next_player(monkeypatch):
    monkeypatch.setattr("leaderboards.challenges.views.MOST_ATTEMPTS", 0)
    visitor = Player()
    assert "at most 0 friends" in visitor.post(challenge_of(Player())).text
    newcomer = Player("newcomer")
    newcomer.new()
    assert visitor.get(newcomer.url).status == 404
    visitor.sign_up("visitor")
    assert newcomer.look().status == 200
