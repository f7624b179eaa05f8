"""Bulk inserts of a long history, for `benchmarks.storage`. It runs in the site's shell."""

import random
import uuid
from copy import copy
from datetime import timedelta
from itertools import accumulate, cycle

from django.db import connection, transaction

from games.engine import VARIANTS, read_actions
from games.models import DailyDeal, Entry, Game
from games.play.locked_game import lock_game
from games.play.new_games import start_game
from leaderboards.models import Result
from leaderboards.results.storage import result_of
from tests.won_deals import WON_DEALS

INSERT = 'insert into games_entry (game_id, number, action, "at", below, takeback) values (%s, %s, %s, %s, %s, %s)'


def _won_game(player, variant):
    known = WON_DEALS[variant]
    pk = start_game(player, VARIANTS[variant], known["deck"], Game.Kind.PRACTICE).pk
    with lock_game(pk) as locked:
        locked.act(0, read_actions(known["line"]))
    game, log = Game.objects.get(pk=pk), Entry.objects.filter(game=pk)
    entries = list(log.values_list("number", "action", "below", "takeback"))
    Game.objects.filter(pk=pk).delete()
    game.last_request = f"{game.seq - 1} {entries[-1][1]}"
    return game, entries


@transaction.atomic
def build(player, count):
    """Every daily deal won, day after day, which gives the most places. Moves are about two seconds apart."""
    chance, cursor = random.Random(0), connection.cursor()
    models = [_won_game(player, variant) for variant in WON_DEALS]
    for number, (model, entries) in zip(range(count), cycle(models), strict=False):
        game = copy(model)
        game.pk, game.kind = uuid.uuid4(), Game.Kind.DAILY
        game.created_at -= timedelta(days=1 + number // len(models))
        game.daily = DailyDeal.objects.create(date=game.day, variant=game.variant, deck=game.deck)
        waits = [timedelta(seconds=chance.lognormvariate(0.7, 0.8)) for _ in entries[1:]]
        times = list(accumulate(waits, initial=game.created_at))
        game.played_at, game.banked_ms = times[-1], (times[-1] - times[0]) // timedelta(milliseconds=1)
        Game.objects.bulk_create([game])
        Result.objects.bulk_create([result_of(game)])
        key, stored = Game._meta.pk.get_db_prep_value(game.pk, connection), connection.ops.adapt_datetimefield_value
        rows = [(key, *entry[:2], stored(at), *entry[2:]) for entry, at in zip(entries, times, strict=True)]
        cursor.executemany(INSERT, rows)


def bytes_a_move():
    """Games and their logs with all their indexes on PostgreSQL, over the entries, once the tables are compacted."""
    tables = ["games_game", "games_entry", "games_packedlog"]
    with connection.cursor() as cursor:
        cursor.execute(f"vacuum full analyze {', '.join(tables)}")
        sizes = " + ".join(f"pg_total_relation_size('{table}')" for table in tables)
        cursor.execute(f"select ({sizes})::float / sum(entries) from games_game")
        return cursor.fetchone()[0]
