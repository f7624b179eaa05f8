"""Requests that run at the same time. PostgreSQL locks rows, so there they can deadlock; on SQLite they take turns."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from games.models import Game
from leaderboards.models import Place, Result, Tally
from tests.players import NOON, PASSWORD, TODAY, Player, later, winner, winning_line

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.time_machine(NOON, tick=False)]


def at_once(*requests, meeting_after):
    """Each waits for the others after every statement that has one of these words, so that they interleave."""
    start, meeting = threading.Barrier(len(requests)), threading.Barrier(len(requests))

    def in_step(execute, sql, *args):
        done = execute(sql, *args)
        if connection.vendor == "postgresql" and any(words in sql for words in meeting_after):
            with suppress(threading.BrokenBarrierError):  # one is queued behind another, or has finished
                meeting.wait(0.5)
        return done

    def run(request):
        try:
            start.wait()
            with connection.execute_wrapper(in_step):
                return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return [page.status for page in threads.map(run, requests)]


TALLY, PLACE = 'UPDATE "leaderboards_tally"', 'FROM "leaderboards_place"'


def all_but_the_last_move(player, variant="klondike-1", day=TODAY):
    """Returns the request that wins."""
    player.today(variant, day)
    *most, last = winning_line(variant)
    player.act(*most)
    tab = another_tab(player)
    return lambda: tab.act(last)


def another_tab(player):
    tab = Player()
    tab.client.cookies, tab.url, tab.seq = deepcopy(player.client.cookies), player.url, player.seq
    return tab


def assert_settled():
    assert not User.objects.filter(username=None).exists()
    call_command("audit")


@pytest.fixture(autouse=True)
def _joining_is_never_cut_short(caplog, monkeypatch):
    """Not by a busy machine; and a deadlock would be forgiven, and only logged."""
    monkeypatch.setattr("solitaire_site.players.catching_up.SIGN_IN_SECONDS", 600)
    yield
    assert "cut short" not in " ".join(record.getMessage() for record in caplog.get_records("call"))


def test_guests_who_won_in_opposite_order_sign_up_together():
    guests = [Player() for _ in range(4)]
    for number, guest in enumerate(guests):
        for turn, variant in enumerate(["klondike-1", "freecell"][:: 1 if number % 2 else -1]):
            with later(100 * turn):
                guest.today(variant), guest.win(60)
    signing = [lambda guest=guest, n=n: guest.sign_up(f"player {n}") for n, guest in enumerate(guests)]
    assert at_once(*signing, meeting_after=[TALLY]) == [302] * 4
    assert [len(Player().board(variant).rows) for variant in ("klondike-1", "freecell")] == [4, 4]
    assert_settled()


def test_one_guest_signs_in_twice_at_once():
    account, guest = Player("quick"), winner(None)
    guest.new("freecell")
    twin = another_tab(guest)
    signing = [lambda: guest.sign_in("quick"), lambda: twin.sign_in("quick")]
    assert at_once(*signing, meeting_after=['FROM "accounts_user"']) == [302, 302]
    assert "2 games played as a guest have joined" in twin.get("/").text
    assert account.board().rows == [(1, "quick", 60_000)]
    assert_settled()


@pytest.mark.parametrize("whose", ["guest", "account"])
def test_signing_in_during_a_winning_move(whose):
    account, guest = Player("quick"), Player()
    win = all_but_the_last_move(account if whose == "account" else guest)
    if whose == "account":
        guest.today()
    with later(60):
        won, signed_in = at_once(win, lambda: guest.sign_in("quick"), meeting_after=["FOR UPDATE"])
        if (whose, won) == ("guest", 404):  # the game had joined already, so the move goes with the new cookie
            won = guest.act(winning_line()[-1]).status
    assert (won, signed_in) == (200, 302)
    assert account.board().rows == [(1, "quick", 60_000)]
    assert_settled()


def test_one_player_wins_yesterdays_and_todays_deal_at_once():
    player = Player("quick")
    with later(-24 * 3600):
        yesterdays = all_but_the_last_move(player, day=TODAY - timedelta(days=1))
    todays = all_but_the_last_move(player)
    with later(60):
        assert at_once(yesterdays, todays, meeting_after=[PLACE]) == [200, 200]
    assert player.get("/leaderboard/klondike-1/all-time/").rows == [(1, "quick", 60_000)]
    assert_settled()


def test_an_account_is_deleted_as_its_game_is_won():
    player = winner("quick", 60, "freecell")
    win = all_but_the_last_move(player)
    with later(60):
        won, deleted = at_once(
            win,
            lambda: player.post("/accounts/delete/", password=PASSWORD),
            meeting_after=['INSERT INTO "leaderboards_result"', '"leaderboards_result"."game_id" IN'],
        )
    assert (won in (200, 404), deleted) == (True, 302)
    assert [model.objects.count() for model in (User, Game, Result, Place)] == [0, 0, 0, 0]
    assert not Tally.objects.exclude(size=0).exists()


def test_an_account_is_renamed_as_its_game_is_won():
    User.objects.create_superuser("staff", PASSWORD)
    staff, player = Player(), Player("rude")
    staff.sign_in("staff")
    with later(-24 * 3600):
        player.today(day=TODAY - timedelta(days=1)), player.win(90)
    win, page = all_but_the_last_move(player), f"/admin/accounts/user/{User.objects.get(username='rude').pk}/change/"
    with later(60):
        statuses = at_once(
            win,
            lambda: staff.post(page, username="polite", is_active="on"),
            meeting_after=[TALLY, 'UPDATE "accounts_user"'],
        )
    assert (statuses, player.board().rows) == ([200, 302], [(1, "polite", 60_000)])
    assert_settled()
