"""Changing a password, taking one's data, and going."""

import json
import re

from django.core import mail
from django.core.management import call_command

from accounts.models import User
from games.models import Entry, Game
from tests.friends import after_countdown, challenge_of, race_of
from tests.players import AT_NOON, PASSWORD, Player, later, winner, winning_line, with_address
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
NEW = "nine-black-kings"


def test_a_password_is_changed():
    Player("quick").post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW, password2=NEW)
    assert [Player().sign_in("quick", password).status for password in (PASSWORD, NEW)] == [200, 302]


def test_a_forgotten_password_is_reset_by_mail():
    with_address("quick", "quick@example.com")
    player = Player()
    player.post("/accounts/password/reset/", email="Quick@Example.com ")
    form = player.get(re.search(r"/accounts/password/reset/key/\S+", mail.outbox[0].body)[0]).response.url
    player.post(form, password1=NEW, password2=NEW)
    assert Player().sign_in("quick", NEW).status == 302


def exported(player):
    return json.loads(player.post("/accounts/export/").html)


def test_an_export_holds_the_players_own_games_and_no_deck_that_is_still_secret():
    player = winner("सीता")
    winner("other")
    with later(100):
        player.new("freecell")
    data = exported(player)
    assert (data["name"], [result["ms"] for result in data["results"]]) == ("सीता", [60_000])
    assert [line.split()[1] for line in data["games"][0]["log"]] == ["start", *winning_line()]
    assert [game["deck"] for game in data["games"]] == [None, None]
    with later(24 * 3600):
        assert [game["deck"] for game in exported(player)["games"]] == [WON_DEALS["klondike-1"]["deck"], None]
    assert Player().post("/accounts/export/").status == 302


def test_an_export_has_a_running_clock_races_and_challenges():
    player, friend = Player("quick"), Player("friend")
    made, taken = challenge_of(player), challenge_of(friend)
    player.start(taken)
    race = race_of(player, friend)
    with after_countdown(5):
        data = exported(player)
    (raced,) = data["races"]
    assert (f"/race/{raced['race']}/", f"/table/{raced['game']}/") == (race, player.url)
    assert [game["ms"] for game in data["games"] if game["kind"] == "race"] == [5000]
    links = [(each["role"], f"/challenge/{each['challenge']}/") for each in data["challenges"]]
    assert links == [("challenger", made), ("friend", taken)]


def test_an_export_leaves_time_away_off_a_new_deals_clock(time_machine):
    player = Player("away")
    player.new()
    time_machine.shift(5)
    player.act("s")
    time_machine.shift(3600)
    assert [game["ms"] for game in exported(player)["games"]] == [5000]


def test_deleting_an_account_takes_its_password_and_leaves_nothing():
    player, other = winner("quick", 60), winner("slow", 90)
    assert "not your password" in player.post("/accounts/delete/", password="wrong").text
    assert player.post("/accounts/delete/", password=PASSWORD).status == 302
    assert other.board().rows == [(1, "slow", 90_000)]
    assert "Nobody else is on this board" in other.look().text
    assert (User.objects.count(), Game.objects.count(), Entry.objects.values("game").distinct().order_by().count()) == (
        1,
        1,
        1,
    )
    assert player.sign_up("quick").status == 302
    call_command("audit")
