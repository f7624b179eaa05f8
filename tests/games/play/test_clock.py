import pytest
from django.core.management import call_command

from tests.players import AT_NOON, Player, later, store_daily

pytestmark = AT_NOON


def test_the_clock_starts_when_the_cards_are_first_shown(time_machine):
    store_daily("freecell")
    player = Player().start("/play/freecell/today/")
    time_machine.shift(100)
    assert player.look().ms == 0
    time_machine.shift(7)
    assert player.look().ms == 7000


@pytest.mark.parametrize("fields", [{"seq": 5, "actions": "s"}, {"seq": 0, "actions": "undo"}, {}])
def test_cards_shown_in_a_refusal_start_the_clock_too(fields):
    store_daily()
    player = Player().start("/play/klondike-1/today/")
    assert player.press("act", **fields).piles["t1"] == ["AD"]
    with later(7):
        assert player.look().ms == 7000


def test_a_daily_clock_never_pauses():
    player = Player()
    visit = player.today().table["data-visit"]
    refused = player.press("pause")
    assert (refused.status, refused.piles["t1"]) == (422, ["AD"])
    player.press("leave", visit=visit)
    with later(3600):
        assert player.look().ms == 3_600_000


@pytest.mark.parametrize(
    ("start", "ms", "moves"), [(Player.today, 30_000, 1), (Player.new, 30_000, 1), (Player.practise, 0, 0)]
)
def test_restart_resets_the_clock_only_in_practice(start, ms, moves):
    player = Player()
    start(player)
    player.act("s")
    with later(30):
        page = player.press("restart")
    assert (page.ms, page.moves) == (ms, moves)


def test_pause_stops_the_clock_and_covers_the_cards_until_resume(time_machine):
    player = Player()
    dealt = player.new()
    time_machine.shift(5)
    paused = player.press("pause")
    time_machine.shift(100)
    for page in paused, player.look(), player.look(htmx=True), player.press("return"), player.act("s", seq=9):
        assert (page.ms, page.root.having("data-card")) == (5000, [])
    assert player.press("resume").piles == dealt.piles
    assert player.win(60).ms == 65_000


@pytest.mark.parametrize("control", ["act", "hint", "restart"])
def test_whatever_uncovers_a_paused_game_runs_its_clock(control):
    player = Player()
    player.new()
    player.press("pause")
    assert player.press(control, seq=0, actions="s").piles["t1"] == ["AD"]
    with later(4):
        assert player.look(htmx=True).ms == 4000


@pytest.mark.parametrize("come_back", [Player.look, lambda player: player.press("return")], ids=["page", "tab"])
def test_leaving_pauses_a_new_deal_until_the_player_comes_back(time_machine, come_back):
    player = Player()
    visit = player.new().table["data-visit"]
    time_machine.shift(5)
    assert player.press("leave", visit=visit).html == ""
    time_machine.shift(3600)
    assert come_back(player).ms == 5000
    assert player.win(60).ms == 65_000


@pytest.mark.parametrize(
    "come_back",
    [
        Player.look,
        lambda player: player.press("return"),
        lambda player: player.press("act", seq=1, actions="undo", away="yes"),
    ],
    ids=["page", "tab", "move"],
)
def test_time_away_is_left_out_when_the_page_could_not_say_goodbye(time_machine, come_back):
    player = Player()
    player.new()
    time_machine.shift(5)
    player.act("s")
    time_machine.shift(3600)
    assert come_back(player).ms == 5000


def test_time_played_offline_counts_and_follows_from_the_log(time_machine):
    player = Player()
    player.new()
    time_machine.shift(3600)
    assert player.look().ms == 0
    time_machine.shift(2)
    for _ in range(2):
        assert player.press("act", seq=0, actions="s undo", played=42_000).ms == 42_000
    time_machine.shift(3600)
    assert player.press("return", away="yes", played=50_000).ms == 50_000
    assert player.win(10).ms == 60_000
    call_command("audit")


@pytest.mark.parametrize(("start", "ms"), [(Player.new, 20_000), (Player.today, 30_000)])
@pytest.mark.parametrize("played", ["0", "-5", "x"])
def test_a_page_cannot_take_back_time_that_the_server_saw(time_machine, start, ms, played):
    player = Player()
    start(player)
    time_machine.shift(20)
    player.act("s")
    time_machine.shift(10)
    assert player.press("act", seq=1, actions="s", away="yes", played=played).ms == ms


def test_a_page_cannot_add_more_time_than_has_passed():
    player = Player()
    player.new()
    with later(30):
        assert player.press("return", played="9" * 40).ms == 30_000


def test_without_a_script_a_menu_or_a_refusal_is_no_absence(time_machine):
    player = Player()
    player.new()
    time_machine.shift(5)
    assert player.get(player.url, ask="menu").ms == 5000
    player.post(f"{player.url}act/", seq=0, actions="undo")
    assert player.look().ms == 5000


def test_a_leave_that_arrives_after_a_reload_is_ignored():
    player = Player()
    visit = player.new().table["data-visit"]
    player.look()
    player.press("leave", visit=visit)
    assert player.win(60).ms == 60_000


def test_the_clock_stops_at_the_win():
    player = Player()
    player.today()
    assert "1:23.4" in player.win(83.45).text
    with later(999):
        assert player.look().ms == 83_450


def test_a_server_whose_clock_is_behind_shows_no_negative_time():
    player = Player()
    player.new()
    with later(-5):
        assert player.press("give-up").ms == 0
