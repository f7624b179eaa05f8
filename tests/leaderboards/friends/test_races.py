import re

import pytest
from django.core.management import call_command

from games.models import Game, PoolDeal
from leaderboards.models import Race, Result
from leaderboards.results.storage import rule_on
from leaderboards.tasks import clear_out
from tests.friends import after_countdown, lobby_of, race_of
from tests.players import AT_NOON, Player, later, winning_line

pytestmark = AT_NOON


def results(player, race):
    return [row.text for row in player.get(race).root.having("id", "results")[0].tags("tr")[1:]]


def test_no_card_is_seen_or_moved_until_the_countdown_ends():
    host, guest = Player("host"), Player()
    race_of(host, guest, variant="freecell")
    with later(7.9):
        pages = [guest.look(), guest.act("t1"), guest.get(guest.url, ask="moves")]
        pages += [guest.press(control) for control in ["resume", "return", "restart", "give-up", "hint"]]
        assert [page.root.having("data-card") for page in pages] == [[]] * 8
        assert not pages[2].root.having("data-move")
        assert (guest.seq, pages[-1].state) == (0, "playing")
        assert '"deck": null' in host.post("/accounts/export/").html
    with after_countdown(5):
        first, second = host.look(), guest.look()
        assert (first.piles, first.ms) == (second.piles, 5000)
        assert len(first.root.having("data-card")) == 52


@pytest.mark.parametrize("control", ["hint", "rewind", "pause"])
def test_there_is_no_help_and_no_pause(control):
    host = Player()
    race_of(host, Player())
    with after_countdown():
        assert host.press(control).status == 422
    assert not Game.objects.filter(hinted=True).exists()


def test_progress_shows_no_cards_and_a_poll_with_nothing_new_is_one_query(django_assert_num_queries):
    host, guest = Player(), Player()
    race = race_of(host, guest)
    with after_countdown(20):
        poll = guest.look().root.having("id", "race")[0]["hx-get"]
        with django_assert_num_queries(1):
            assert guest.poll(poll).status == 204
        host.act(*winning_line()[:80])
        strip = guest.poll(poll)
    ahead, mine = (int(bar["value"]) for bar in strip.root.tags("progress"))
    assert (0 < ahead < 100, mine) == (True, 0)
    for page in [strip, guest.get(race)]:
        assert not re.search(r"data-card|\b[2-9TJQKA][SHDC]\b", page.html.split("</main>")[0])
        assert host.url not in page.html


def test_results_and_one_rematch():
    players = host, slow, quitter, absent = Player("host"), Player("slow"), Player(), Player("absent")
    quitter.post(lobby_of(Player()) + "join/", nickname=" राम ")
    race = race_of(*players)
    with after_countdown():
        slow.win(90), host.win(60), quitter.press("give-up")
        assert results(slow, race) == ["1 host 1:00.0", "2 slow 1:30.0", "– absent Playing", "– राम (guest) Given up"]
        rematch = slow.post(f"{race}rematch/").response.url
        assert quitter.post(f"{race}rematch/").response.url == rematch != race
        assert [absent.post(f"{race}rematch/").status, Player().post(f"{race}rematch/").status] == [409, 409]
        assert "Start the race" in slow.get(rematch).text
    call_command("audit")


def test_a_race_counts_for_records_but_its_cards_played_again_do_not():
    host = Player("host")
    race_of(host, other := Player())
    with after_countdown():
        other.press("give-up"), host.win(60)
        host.start(f"{host.url}again/").look()
        host.win(30)
    assert host.records().figures == {"Played": "1", "Won": "1", "Best time": "1:00.0"}
    assert host.board().rows == []


def test_the_lobby_sends_everybody_to_their_own_table():
    host, guest = Player(), Player()
    race = lobby_of(host, guest)
    poll = guest.get(race).root.having("id", "live")[0]["hx-get"]
    assert guest.poll(poll).status == 204
    assert "No winnable deal is ready" in host.post(f"{race}start/").text
    PoolDeal.objects.create(variant="klondike-1", deck=" ".join(Game(variant="klondike-1").played_variant.pack))
    assert "Only the host" in guest.post(f"{race}start/").text
    hosts = host.post(f"{race}start/").response.url
    assert host.post(f"{race}start/").response.url == hosts
    table = guest.poll(poll).response["HX-Redirect"]
    assert (guest.get(table).status, guest.get(hosts).status) == (200, 404)
    assert table in guest.get("/").links
    assert "started without you" in Player().post(f"{race}join/").text


def test_a_race_takes_two_to_eight_and_its_host_can_leave():
    host, second = Player(), Player()
    race = lobby_of(host)
    assert "at least two" in host.post(f"{race}start/").text
    assert "letters, digits" in second.post(f"{race}join/", nickname="<b>").text
    assert [player.post(f"{race}join/").status for player in [second, second, *(Player() for _ in range(7))]] == [
        302
    ] * 8 + [409]
    host.post(f"{race}leave/")
    assert "Start the race" in second.get(race).text
    with later(8 * 24 * 3600):
        clear_out()
    assert not Race.objects.exists()


def test_a_guest_who_signs_in_keeps_their_place_but_only_one():
    host, guest, twin = Player("host"), Player(), Player()
    race = race_of(host, guest, twin)
    with after_countdown():
        guest.win(60), twin.win(70)
        guest.sign_up("quick"), twin.sign_in("host")
        assert results(guest, race) == ["1 quick 1:00.0", "– host Playing"]
        assert "Best time" not in host.records().figures
    call_command("audit")


def test_signing_in_during_the_countdown_shows_no_cards():
    twin = Player()
    race_of(Player("host"), twin)
    twin.sign_in("host")
    assert twin.look().status == 404


def test_a_race_follows_the_rulings_of_staff():
    quick, slow = Player("quick"), Player("slow")
    race = race_of(quick, slow)
    with after_countdown():
        quick.win(1), slow.win(60)
        assert results(slow, race) == ["1 slow 1:00.0", "– quick 0:01.0 too fast"]
        rule_on(Result.objects.get(ms=1000), Result.Ruling.RELEASED)
        rule_on(Result.objects.get(ms=60_000), Result.Ruling.VOID)
        assert results(slow, race) == ["1 quick 0:01.0", "– slow 1:00.0 void"]
