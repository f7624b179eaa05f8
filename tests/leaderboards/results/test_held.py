"""A result that may not be the player's own work stays a win, but is held off boards and records."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.coach import coach_of
from games.engine import VARIANTS, deal, read_actions
from games.hints.hint_store import HintStore
from leaderboards.models import Result
from tests.players import AT_NOON, MIDNIGHT, TODAY, Player, later, least_ms, winner, winning_line
from tests.won_deals import WON_DEALS

pytestmark = AT_NOON
LEAST = least_ms(winning_line())
DECK = WON_DEALS["klondike-1"]["deck"]
DEALT = deal(VARIANTS["klondike-1"], DECK.split())


def test_a_win_that_is_too_fast_is_held():
    player = winner("quick", (LEAST - 1) / 1000)
    assert "held off boards and records" in player.look().text
    assert player.board().rows == player.board().my_rows == []
    assert player.records().figures == {"Played": "1", "Won": "1", "Best time": "–"}


def test_the_pace_of_a_hand_will_do_though_all_moves_arrive_together():
    assert winner("quick", LEAST / 1000).board().rows == [(1, "quick", LEAST)]


@pytest.mark.parametrize(("short_by", "listed"), [(0, True), (1, False)])
def test_the_moves_of_finish_are_left_out(short_by, listed):
    player, line = Player("quick"), winning_line()[:-10]
    player.today()
    with later((least_ms(line) - short_by) / 1000):
        assert player.act(*line, "finish").state == "won"
    assert bool(player.board().rows) == listed


@pytest.mark.parametrize(("ms", "listed"), [(39 * 80, True), (39 * 80 - 1, False)])
def test_a_score_needs_the_pace_of_a_hand_too(ms, listed):
    player = Player("quick")
    player.today("accordion"), player.act(*["s"] * 39)
    with later(ms / 1000):
        player.press("give-up")
    assert bool(player.board("accordion").rows) == listed


def obey_hints(*players):
    """Each takes a turn at the same deal, from where the one before left off."""
    HintStore("klondike-1", DECK).store_win(DEALT, read_actions(WON_DEALS["klondike-1"]["line"]))
    made = []
    for player in players:
        page = player.practise()
        page = player.act(*made) if made else page
        for _ in range(len(winning_line()) // len(players) + 1):
            if page.state == "playing":
                made.append(player.press("hint").table["data-hint"])
                page = player.act(made[-1])


@pytest.mark.parametrize("helpers", [1, 4])
def test_a_win_that_follows_anybodys_hints_is_held_and_told_why(helpers):
    obey_hints(*(Player() for _ in range(helpers)))
    player = winner("copier")
    assert "hints" in player.look().root.having("class", "cover")[0].text
    assert (player.board().rows, Result.objects.get().doubt) == ([], "copied")
    call_command("audit")


def test_moves_that_go_nowhere_do_not_disguise_a_copy():
    obey_hints(Player())
    player = Player("copier")
    player.today(), player.act(*["s"] * 50, *["s", "undo"] * 20), player.win(600)
    assert Result.objects.get().doubt == "copied"


def test_ones_own_way_through_a_hinted_deal_stands():
    obey_hints(Player())
    coach, player = coach_of("klondike"), Player("honest")
    line = next(line for line, left in (coach.play(DEALT, coach.players[-1], seed) for seed in range(500)) if not left)
    player.today()
    with later(600):
        for move in line:
            player.act(str(move))
    assert player.board().rows == [(1, "honest", 600_000)]


def test_hints_shown_after_a_win_do_not_count_against_it():
    player = winner("first")
    obey_hints(Player())
    call_command("audit")
    assert player.board().rows == [(1, "first", 60_000)]


def test_a_win_that_repeats_anothers_stands_and_is_listed_beside_it():
    first, second = winner("first", 90), winner("second", 60)
    assert [name for _, name, _ in second.board().rows] == ["second", "first"]
    repeats = dict(Result.objects.values_list("player__username", "repeats"))
    assert (repeats["first"], str(repeats["second"]) in first.url) == (None, True)


def test_a_hint_on_a_copy_marks_an_attempt_that_is_begun_later():
    player = Player()
    player.practise(), player.press("hint"), player.press("give-up")
    assert "data-hinted" in player.today().table


@pytest.mark.parametrize(("watched", "doubt"), [(False, "none"), (True, "late")])
def test_a_late_finisher_is_held_only_if_a_replay_was_opened_meanwhile(watched, doubt, time_machine):
    first, late = winner("first"), Player("late")
    late.today()
    time_machine.move_to(MIDNIGHT + timedelta(hours=1))
    (replay,) = [link for link in first.board(day=TODAY).links if link.endswith("/replay/")]
    if watched:
        assert Player().get(replay).status == 200
    late.win()
    assert Result.objects.get(player__username="late").doubt == doubt
    call_command("audit")


def test_replays_wait_a_while_for_somebody_who_is_playing_at_midnight(time_machine):
    first, late = winner("first"), Player("late")
    time_machine.move_to(MIDNIGHT - timedelta(minutes=1))
    late.today()
    time_machine.move_to(MIDNIGHT + timedelta(minutes=1))
    (replay,) = [link for link in first.board(day=TODAY).links if link.endswith("/replay/")]
    assert Player().get(replay).status == 403
    late.win()
    assert len(late.board(day=TODAY).rows) == 2
    assert Player().get(replay).status == 200


def test_a_board_says_how_many_of_the_days_players_won():
    loser, onlooker = Player(), Player()
    loser.today(), loser.act("s"), loser.press("give-up"), onlooker.today()
    assert "1 of 2" in winner("quick").board().text
