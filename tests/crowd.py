"""Players who go on playing real games through whatever happens, as the table's script does."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle

from tests.http_player import HttpPlayer
from tests.servers import wait_for
from tests.won_deals import WON_DEALS


class Bot(HttpPlayer):
    def __init__(self, ports, variant):
        super().__init__(ports[0])
        self.ports, self.variant = cycle(ports[1:] + ports[:1]), variant
        self.acknowledged = {}  # for each game's id, its last seq
        self.waits, self.failures = [], []

    def request(self, path, fields=None, htmx=False):
        """Sent again, to the next web process, until it is answered."""
        deadline = time.monotonic() + 90
        while True:
            try:
                answer = super().request(path, fields, htmx)
                self.waits.append(answer.seconds)
                if answer.status < 500:
                    return answer
                self.failures.append(answer.status)
            except (OSError, HTTPException):
                self.failures.append("no answer")
            assert time.monotonic() < deadline, self.failures[-5:]
            self.connection.close()
            self.connection.port = next(self.ports)
            time.sleep(0.1)

    def moves(self, first=0):
        """Plays today's deal over and over, a move for each `next`. The first game begins `first` moves in."""
        line = WON_DEALS[self.variant]["line"].split()
        while True:
            self.start(self.variant, "today")
            for actions in [line[:first]] * bool(first) + [[move] for move in line[first:]]:
                expected = self.seq + len(actions)
                answer = self.act(" ".join(actions))
                assert (answer.status, self.seq) == (200, expected)
                self.acknowledged[self.url.split("/")[2]] = self.seq
                yield answer
            assert answer.data("status") == "won"
            first = 0


class Crowd:
    """Plays for as long as the `with` lasts, and then checks that the database holds just what was acknowledged."""

    def __init__(self, stack, *sites):
        ports = [site.port for site in sites]
        self.stack, self._stop, self.made = stack, threading.Event(), 0
        self.bots = [Bot(ports, variant) for variant in ["klondike-3", "spider-1", "freecell", "accordion"]]

    def _play(self, bot):
        for _ in bot.moves():
            self.made += 1
            if self._stop.wait(0.11):
                return

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.bots))
        self._playing = [self._threads.submit(self._play, bot) for bot in self.bots]
        return self.play_on()

    def play_on(self, moves=20):
        until = self.made + moves
        wait_for(lambda: self.made >= until or any(playing.done() for playing in self._playing), "moves")
        return self

    def __exit__(self, kind, *error):
        try:
            if kind is None:
                self.play_on()
        finally:
            self._stop.set()
            self._threads.shutdown()
        for playing in self._playing:
            playing.result()
        if kind is None:
            assert lost_moves(self.stack, self.bots) == []
            assert "No faults" in self.stack.site.manage("audit")

    @property
    def failures(self):
        return {failure for bot in self.bots for failure in bot.failures}


def lost_moves(stack, bots):
    stored = dict(stack.sql("select id::text, seq from games_game"))
    return [game for bot in bots for game, seq in bot.acknowledged.items() if stored.get(game) != seq]
