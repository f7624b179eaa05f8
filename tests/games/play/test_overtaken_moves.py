"""On PostgreSQL a move is first tried without a lock. Nothing that happens meanwhile is overlooked."""

import pytest
from django.core.management import call_command

from accounts.common import rows
from games.engine import STOCK
from games.models import Game
from games.play.locked_game import lock_game
from tests.players import AT_NOON, Player

pytestmark = AT_NOON


@pytest.mark.parametrize(
    ("other", "status", "seq"),
    [
        (lambda locked: locked.act(0, [STOCK, STOCK]), 409, 2),
        (lambda locked: locked.give_up(), 409, 1),
        (lambda locked: locked.mark_hinted(), 200, 1),
        (lambda locked: locked.tell_busy(), 200, 1),
        (lambda locked: locked.pause(), 200, 1),
    ],
    ids=["move", "give-up", "hint", "answer", "pause"],
)
def test_a_game_changes_just_after_a_move_has_read_it(monkeypatch, other, status, seq):
    player = Player()
    player.new()
    fetch = rows.fetch

    def overtaken(model, pk, lock=False):
        if model is not Game:
            return fetch(model, pk, lock)
        monkeypatch.undo()
        before = fetch(model, pk)
        with lock_game(pk) as locked:
            other(locked)
        return fetch(model, pk, lock) if lock else before

    monkeypatch.setattr(rows, "fetch", overtaken)
    page, game = player.act("s"), Game.objects.get()
    assert (page.status, page.seq, game.seq, game.verdict, game.paused) == (status, seq, seq, "", False)
    call_command("audit")
