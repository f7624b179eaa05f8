"""What every route costs the web process on the longest games that the site allows.

python -m benchmarks.long_game [SHAPE ...]

It sends a GET and a POST to each route, on SQLite, where a transaction holds the one write lock. Routes that name no
game get only the first shape. It prints the dearest
requests, and exits with status 1 if any is past a limit. Times are the least of three tries, since machines are noisy.
"""

import argparse
import gc
import os
import random
import re
import sqlite3
import time
import tracemalloc
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import accumulate
from unittest.mock import patch

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
os.environ.pop("DATABASE_URL", None)
django.setup()

import time_machine  # noqa: E402
from django.core.cache import cache  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402
from django.urls import get_resolver  # noqa: E402

from games.engine import STOCK, Move, legal_moves, make_move, read_actions  # noqa: E402
from games.engine.collect import collecting_moves  # noqa: E402
from games.models import Game, Review  # noqa: E402
from games.play.locked_game import lock_game  # noqa: E402
from games.play.packed_logs import pack_logs  # noqa: E402
from games.review.views import LONGEST_REPLAYED  # noqa: E402
from leaderboards.models import Result  # noqa: E402
from tests.players import NOON, PASSWORD, TODAY, Player, winning_line  # noqa: E402
from tests.servers import ROOT  # noqa: E402

LIMITS = {"CPU seconds": 0.25, "seconds under the write lock": 0.25, "MB kept": 3}
LONGEST = 19_800  # actions, which leaves room to win


def taps(count):
    """A whole number of times through the stock, so the known line still wins."""
    return lambda dealt: (["s"] * count, winning_line("klondike-1"))


def wandering(dealt):
    """As many moves with no circle as a review will replay, then random ones that could each be made backwards."""
    chance, path, line, seen = random.Random(0), [dealt], [], {dealt}
    while len(line) < LONGEST_REPLAYED:
        moves = sorted(legal_moves(path[-1]), key=lambda move: (move == STOCK, chance.random()))
        if move := next((move for move in moves if make_move(path[-1], move) not in seen), None):
            path.append(make_move(path[-1], move))
            seen.add(path[-1])
            line.append(str(move))
        else:
            del path[-1], line[-1]
    position = path[-1]
    while len(line) < LONGEST:
        moves = legal_moves(position)
        for move in chance.sample(moves, len(moves)):
            if Move(move.target, move.source, move.size) in legal_moves(after := make_move(position, move)):
                break
        position = after
        line.append(str(move))
    return line, []


def collecting(dealt):
    """As many cards as may be go home and come back, over and over."""
    line = winning_line("freecell")
    path = accumulate(read_actions(" ".join(line)), make_move, initial=dealt)
    sent = [(len(list(collecting_moves(each))), each.variant.rules.work_left(each)) for each in path]
    depth = max(range(len(sent)), key=lambda at: sent[at][0] * (sent[at][0] < sent[at][1]))
    return [*line[:depth], *["collect", "undo"] * ((LONGEST - depth) // 2)], []


def shuttling(dealt):
    """One card goes to a cell and back."""
    return ["t1-c1", "undo"] * (LONGEST // 2), winning_line("freecell")


SHAPES = {
    "stock taps": ("klondike-1", taps(LONGEST)),
    "taps to undo": ("klondike-1", taps(9_800)),
    "taps before a checked win": ("klondike-1", taps(2_800)),
    "spider wandering": ("spider-2", wandering),
    "undoing": ("freecell", shuttling),
    "collecting": ("freecell", collecting),
}


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        elif not prefix.startswith("admin/"):
            yield f"/{prefix}{each.pattern}"


def requests_about(game, ending):
    """Each route with this game's names in it, and the fields that make it work hardest."""
    result = Result.objects.filter(game=game).first()
    names = {"uuid:pk": game.pk, "uuid:key": result and result.key, "variant:variant": game.variant, "day:day": TODAY}
    names["game:game"] = game.played_variant.game
    sent = {"seq": game.seq, "visit": game.visit, "password": PASSWORD, "login": "other", "made": game.depth - 1}
    queries = {
        "review/": [{}, {"move": game.depth}, {"step": 1}],
        "replay/": [{"step": game.seq}, {"from": game.seq - 50}],
        "earlier/": [{"depth": game.depth - 100}],
        "later/": [{"depth": game.depth}],
    }
    forms = {
        "act/": [{"actions": "undo " * 200}, {"actions": "s " * 200}, {"actions": " ".join(ending or ["finish"])}],
        "try/": [{}, {"made": "many"}, {"made": min(game.depth - 1, LONGEST_REPLAYED)}],
    }
    for route in routes():
        path, last = re.sub("<(.*?)>", lambda name: str(names.get(name[1])), route), route.split("/")[-2] + "/"
        if "None" not in path:
            yield from ((route, "GET", path, query) for query in queries.get(last, [{}]))
            yield from ((route, "POST", path, sent | fields) for fields in forms.get(last, [{}]))


@contextmanager
def transactions_timed():
    """Gives the length of each."""
    lengths, began = [0], []
    begin, commit = connection._start_transaction_under_autocommit, connection.commit
    with (
        patch.object(
            connection, "_start_transaction_under_autocommit", lambda: (began.append(time.perf_counter()), begin())
        ),
        patch.object(connection, "commit", lambda: (commit(), lengths.append(time.perf_counter() - began.pop()))),
    ):
        yield lengths


class Trials:
    """Requests that each start from the database and the cookies as they are now."""

    def __init__(self, player):
        self.player, self.cookies = player, player.client.cookies.output(header="")
        self.saved = sqlite3.connect(":memory:")
        connection.ensure_connection()
        connection.connection.backup(self.saved)

    def close(self):
        connection.ensure_connection()
        self.saved.backup(connection.connection)
        self.player.client.cookies.load(self.cookies)
        cache.clear()

    def _send(self, method, path, fields):
        headers = {"HX-Request": "true"} if "from" in fields or "actions" in fields else {}
        response = getattr(self.player.client, method.lower())(path, fields, headers=headers)
        assert response.status_code < 500
        response.getvalue()

    def _timed(self, *request):
        with closing(self), transactions_timed() as lengths:
            began = time.thread_time()
            self._send(*request)
            return time.thread_time() - began, max(lengths)

    def _kept(self, *request):
        with closing(self):
            tracemalloc.start()
            self._send(*request)
            gc.collect()
            kept, _peak = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            return kept / 1e6

    def costs(self, *request):
        """Memory comes first, or a cache would have been filled already."""
        kept, tries = self._kept(*request) if str(Game.objects.get().pk) in request[1] else 0, [self._timed(*request)]
        tries += [self._timed(*request) for _ in range(2 * (max(tries[0]) > 0.05))]
        return dict(zip(LIMITS, [*map(min, zip(*tries, strict=True)), kept], strict=True))


def make(game, actions):
    for at in range(0, len(actions), 200):
        with lock_game(game.pk) as locked:
            locked.act(locked.game.seq, read_actions(" ".join(actions[at : at + 200])))
    game.refresh_from_db()


def states(variant, shape):
    """One player's ranked game: as a guest's, in play, ended the next day with a review, and packed."""
    call_command("flush", interactive=False)
    Player("other")
    player = Player()
    with time_machine.travel(NOON):
        player.today(variant)
        game = Game.objects.get()
        actions, ending = shape(game.dealt)
        make(game, actions)
        yield "a guest's", player, game, ending
        player.sign_up("player")
        yield "in play", player, game, ending
    with time_machine.travel(NOON + timedelta(days=1)):
        make(game, ending) if ending else player.press("give-up")
        game.refresh_from_db()
        last = game.depth - 1
        key_moves = [[made, "bad-cards", 50, 10, ""] for made in (0, last // 2, last)]
        Review.objects.create(game=game, depth=last, proved=True, chances=[[0, 50], [last, 0]], key_moves=key_moves)
        yield "ended", player, game, []
        pack_logs()
        yield "packed", player, game, []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    parser.add_argument("--rows", type=int, default=5)
    options = parser.parse_args()
    setup_test_environment(debug=False)
    os.chdir(ROOT)
    call_command("migrate", verbosity=0)
    found = []
    for name in options.shapes:
        for state, player, game, ending in states(*SHAPES[name]):
            trials = Trials(player)
            for route, *request in requests_about(game, ending):
                if (
                    "login" in route
                    if state == "a guest's"
                    else name == options.shapes[0] or "<uuid" in route or "export" in route
                ):
                    told = {
                        name: str(value)[:12]
                        for name, value in request[2].items()
                        if name in ("actions", "made", "from")
                    }
                    found.append((trials.costs(*request), f"{name}, {state}: {request[0]} {route} {told}"))
    print(f"{len(found)} requests")
    for measure, limit in LIMITS.items():
        print(f"{measure}, at most {limit}:")
        for costs, what in sorted(found, key=lambda each: -each[0][measure])[: options.rows]:
            print(f"  {costs[measure]:6.3f} {what}")
    raise SystemExit(any(costs[measure] > limit for costs, _ in found for measure, limit in LIMITS.items()))


if __name__ == "__main__":
    main()
