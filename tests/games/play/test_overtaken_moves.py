"""A move that arrives while somebody else is changing its game waits, and overlooks nothing that they did."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection

from games.engine import STOCK
from games.hints.verdicts import tell_busy
from games.models import Game
from games.play.locked_game import lock_game
from tests.players import Player

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    ("other", "status", "seq"),
    [
        (lambda locked: locked.act(0, [STOCK, STOCK]), 409, 2),
        (lambda locked: locked.give_up(), 409, 1),
        (lambda locked: locked.mark_hinted(), 200, 1),
        (lambda locked: tell_busy(locked), 200, 1),
        (lambda locked: locked.pause(), 200, 1),
    ],
    ids=["move", "give-up", "hint", "answer", "pause"],
)
def test_a_game_changes_while_a_move_is_on_its_way(other, status, seq):
    arrived = threading.Event()  # the move is about to wait for the lock, or has read the game without it

    def watch(execute, sql, *args):
        if sql.startswith("BEGIN") or "FOR UPDATE" in sql:
            arrived.set()
        done = execute(sql, *args)
        if "games_game" in sql:
            arrived.set()
        return done

    def move():
        try:
            with connection.execute_wrapper(watch):
                return player.act("s")
        finally:
            connection.close()

    player = Player()
    player.new()
    with ThreadPoolExecutor() as threads:
        with lock_game(Game.objects.get().pk) as locked:
            other(locked)
            moving = threads.submit(move)
            assert arrived.wait(60)
            assert not moving.done()
        page, game = moving.result(), Game.objects.get()
    assert (page.status, page.seq, game.seq, game.verdict, game.paused) == (status, seq, seq, "", False)
    call_command("audit")
