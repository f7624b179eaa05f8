"""A guest's games reach the account through faults and long histories, and the audit finds those that did not."""

from copy import deepcopy
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from accounts.models import User
from games.engine import VARIANTS
from games.models import Game
from games.play.locks import GAMES_IN_A_STEP
from games.play.new_games import start_new
from solitaire_site.cleanup import clear_out
from tests.players import AT_NOON, TODAY, Player, later, winner

pytestmark = AT_NOON
DAY = 24 * 3600


def failing_at(step):
    return patch(f"solitaire_site.players.joining.{step}", side_effect=OperationalError("the connection is lost"))


def audit(capsys):
    capsys.readouterr()
    with pytest.raises(CommandError):
        call_command("audit")
    return capsys.readouterr().out


@pytest.mark.parametrize("step", ["promise", "hand_over_some_games", "results.follow_games", "hand_over_races"])
def test_after_a_database_fault_the_next_try_brings_the_games(step):
    Player("quick")
    guest = winner(None)
    guest.client.raise_request_exception = False
    with failing_at(step):
        if guest.sign_in("quick").status == 302:
            assert guest.get("/").status == 200
    guest.sign_in("quick")
    assert guest.board().rows == [(1, "quick", 60_000)]
    assert (guest.look().status, User.objects.count()) == (200, 1)
    call_command("audit")


def test_a_fault_before_anything_is_noted_leaves_the_guest_as_they_were():
    def away(execute, sql, *args):
        if sql.startswith('UPDATE "accounts_user"'):
            raise OperationalError("the connection is lost")
        return execute(sql, *args)

    Player("quick")
    guest = winner(None)
    guest.client.raise_request_exception = False
    with connection.execute_wrapper(away):
        assert guest.sign_in("quick").status == 503
    assert guest.look().status == 200
    call_command("audit")
    guest.sign_in("quick")
    assert guest.board().rows == [(1, "quick", 60_000)]


def test_the_guests_old_cookie_signs_nobody_in_and_reaches_no_game():
    guest, copy = winner(None), Player()
    copy.client.cookies = deepcopy(guest.client.cookies)
    guest.sign_up("quick")
    assert (copy.get(guest.url).status, copy.get("/accounts/").status) == (404, 302)
    assert copy.new().status == 200


def test_the_first_account_keeps_a_guest_and_the_night_finishes_what_was_cut_short(capsys):
    Player("first"), Player("second")
    guest, copy = winner(None), Player()
    copy.client.cookies = deepcopy(guest.client.cookies)
    with failing_at("hand_over_some_games"):
        guest.sign_in("first")
        assert "still on their way" in guest.get("/").text
    copy.sign_in("second")
    assert "1 game stranded: their joining first is unfinished" in audit(capsys)
    with later(100 * DAY):
        clear_out()
        assert "1 game played as a guest has joined" in guest.get("/").text
    assert guest.board().rows == [(1, "first", 60_000)]
    call_command("audit")


def test_a_long_history_joins_over_several_pages_latest_first(monkeypatch):
    monkeypatch.setattr("solitaire_site.players.catching_up.SIGN_IN_SECONDS", 0)
    monkeypatch.setattr("solitaire_site.players.catching_up.PAGE_SECONDS", 0)
    guest = winner(None)
    for _ in range(2 * GAMES_IN_A_STEP):
        with later(-DAY):
            start_new(User.objects.get(), VARIANTS["klondike-1"])
    guest.sign_up("quick")
    assert Game.objects.filter(player__username="quick").count() == GAMES_IN_A_STEP
    assert Player().board().rows == [(1, "quick", 60_000)]
    assert ["still on their way" in guest.get("/").text for _ in range(3)] == [True, True, False]
    assert [(user.games.count(), user.preferences) for user in User.objects.all()] == [(2 * GAMES_IN_A_STEP + 1, {})]


@pytest.mark.parametrize("name", [None, "quick"])
def test_a_session_lasts_while_its_player_plays(name):
    player = winner(name)
    first = player.url
    for day in range(80, 500, 80):
        with later(day * DAY):
            clear_out()
            page = player.get(first)
            assert (page.status, page.response.cookies["sessionid"]["max-age"]) == (200, 365 * DAY)
            player.new(), player.act("s")
    with later(500 * DAY):
        assert player.board(day=TODAY).my_rows


def test_only_the_first_move_of_a_day_writes_the_session():
    player = Player()
    player.new()
    with later(DAY):
        renewed = ["sessionid" in player.act("s").response.cookies for _ in range(3)]
    assert renewed == [True, False, False]


def test_the_audit_passes_ordinary_guests(settings):
    Player("quick")
    away, mistaken = winner(None), winner(None)
    mistaken.sign_in("quick", "wrong"), mistaken.sign_up("quick"), mistaken.get("/accounts/signup/")
    away.client.cookies.clear()
    with later(80 * DAY):
        call_command("audit")
    settings.SECRET_KEY = "another"
    call_command("audit")


def test_a_guest_with_no_session_is_reported_and_can_be_given_to_an_account(capsys):
    winner(None)
    guest = User.objects.get().pk
    Session.objects.all().delete()
    assert audit(capsys) == f"guest {guest}: 1 game stranded: no session leads to them\n"
    with pytest.raises(CommandError, match="no account named quick"):
        call_command("join_guest", guest, "quick")
    account = Player("quick")
    call_command("join_guest", guest, "Quick")
    assert account.board().rows == [(1, "quick", 60_000)]
    call_command("audit")
