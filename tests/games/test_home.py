"""The home page: today's deals as they stand, and games to resume."""

from datetime import timedelta

from tests.players import AT_NOON, MIDNIGHT, TODAY, Player, store_daily, winner
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON


def deals(player):
    return {form["action"].split("/")[2]: form.tags("small")[0].text for form in player.get("/").root.tags("form")}


def test_each_of_the_seven_deals_says_how_it_went_until_midnight(time_machine):
    for variant in WON_DEALS:
        store_daily(variant)
        store_daily(variant, TODAY + timedelta(days=1))
    player = winner(None, 75)
    player.today("klondike-3")
    player.today("spider-1")
    player.press("give-up")
    player.today("freecell")
    player.press("hint")
    player.win()
    player.today("accordion")
    player.act(*["s"] * 39)
    player.press("give-up")
    assert deals(player) == {
        "klondike-1": "Won in 1:15",
        "klondike-3": "Resume",
        "spider-1": "Given up",
        "spider-2": "Play",
        "spider-4": "Play",
        "freecell": "Won with hints",
        "accordion": "52 piles",
    }
    time_machine.move_to(MIDNIGHT)
    assert set(deals(player).values()) == {"Play"}


def test_games_to_resume_are_those_begun_and_not_ended_latest_first(time_machine):
    player = winner(None)
    player.new()
    player.today("freecell")
    older = player.url
    time_machine.shift(1)
    player.new("spider-1")
    player.act("s")
    assert [link for link in player.get("/").links if link.startswith("/table/")] == [player.url, older]
    assert "Games to resume" not in Player().get("/").text
