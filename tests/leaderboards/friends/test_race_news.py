"""What a race tells a newcomer, and those who have finished."""

from leaderboards.models import Result
from tests.forms import form_at
from tests.friends import after_countdown, live_url, lobby_of, race_of
from tests.players import AT_NOON, Player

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
    assert "/games/pyramid/rules/" in newcomer.get(lobby_of(host, variant="pyramid")).links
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
