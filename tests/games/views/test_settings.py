"""Each game's remembered setting."""

from tests.players import AT_NOON, Player

pytestmark = AT_NOON


def chosen(player, game, **query):
    (button,) = player.get(f"/games/{game}/", **query).root.having("aria-pressed", "true")
    return button["value"]


def test_the_defaults_are_one_card_and_one_suit():
    assert [chosen(Player(), game) for game in ("klondike", "spider")] == ["klondike-1", "spider-1"]


def test_a_choice_is_remembered_for_its_game_and_follows_a_guest_to_their_account():
    player, other_phone = Player(), Player()
    player.post("/games/spider/setting/", variant="spider-4")
    assert (chosen(player, "spider"), chosen(player, "klondike")) == ("spider-4", "klondike-1")
    player.sign_up("quick")
    other_phone.sign_in("quick")
    assert chosen(other_phone, "spider") == "spider-4"


def test_a_new_deal_remembers_its_setting_but_looking_at_one_does_not():
    player = Player()
    player.new("klondike-3")
    assert chosen(player, "klondike", setting="klondike-1") == "klondike-1"
    assert chosen(player, "klondike") == "klondike-3"


def test_another_games_setting_is_not_taken():
    player = Player()
    assert player.post("/games/spider/setting/", variant="klondike-3").status == 404
    assert chosen(player, "spider", setting="klondike-3") == "spider-1"
