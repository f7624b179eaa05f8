"""The three ways to make a day count."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.engine import VARIANTS, read_actions
from games.models import Game
from games.play.locked_game import lock_game
from games.play.new_games import start_game
from tests.players import TODAY, later, store_daily, winning_line
from tests.won_deals import WON_DEALS

DAY = 24 * 3600


def ago(days):
    return TODAY - timedelta(days=days)


def win_ranked(player, days_ago, variant="klondike-1"):
    with later(-days_ago * DAY):
        player.today(variant, ago(days_ago))
        return player.win()


def win_past(player, days_ago, variant="klondike-1"):
    """Win that day's deal now."""
    store_daily(variant, ago(days_ago))
    player.variant = variant
    player.start(f"/play/{variant}/{ago(days_ago)}/").look()
    return player.win(0)


def play_offline(name, seconds_ago=0, variant="klondike-1", ms=90_000, line=None):
    """A deal that was kept ten days ago arrives now. A line that does not win is given up."""
    now, deck = timezone.now(), WON_DEALS[variant]["deck"]
    player, kept = User.objects.get(username=name), now - timedelta(days=10)
    game = start_game(player, VARIANTS[variant], deck, Game.Kind.OFFLINE, proved=True, created_at=kept)
    with lock_game(game.pk) as locked:
        locked.clock.note_played(ms)
        locked.act(0, read_actions(" ".join(line or winning_line(variant))))
        if locked.game.in_play:
            locked.give_up()
        locked.game.played_at = now - timedelta(seconds=seconds_ago)
    return locked.game
