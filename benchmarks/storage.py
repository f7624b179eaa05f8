"""What a long history costs: bytes for each move, and what its joining, export, packing and deletion do to others.

python -m benchmarks.storage [--games 500 5000] [--databases sqlite postgresql] [--unpacked]

Requests go to one web process, and each job runs in a process of its own. Linux only, since memory is read from /proc.
"""

import argparse
import re
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.crowd import Bot
from tests.http_player import PASSWORD, HttpPlayer
from tests.servers import ROOT, Site, new_database
from tests.stack import Postgres, Redis

PRELUDE = f"""
import math, resource, sys; sys.path.append({str(ROOT)!r})
from solitaire_site.players.joining import join_all
from benchmarks.long_history import build, bytes_a_move
from solitaire_site.tasks import erase_closed_accounts
from games.play.packed_logs import pack_logs
"""
PEAK = "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"


def web_megabytes(site):
    """The peak so far of the largest of the site's processes."""
    peaks, pids = [], [site.process.pid]
    for pid in pids:
        with suppress(OSError, TypeError):  # it has just ended
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                pids += children.read_text().split()
            peaks.append(int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]))
    return max(peaks) // 1024


class Trial:
    def __init__(self, site):
        self.site, self.other = site, Bot([site.port], "klondike-1").sign_up("other")
        self.moves = self.other.moves()
        next(self.moves)

    @contextmanager
    def beside_moves(self, name):
        """Another player moves ten times a second meanwhile. Append to what is yielded to have it printed."""
        done, notes = threading.Event(), []

        def play():
            while next(self.moves) and not done.wait(0.1):
                pass

        self.other.connection.close()
        self.other.waits.clear(), self.other.failures.clear()
        with ThreadPoolExecutor(1) as thread:
            playing, began = thread.submit(play), time.monotonic()
            try:
                yield notes
            finally:
                done.set()
            playing.result()
        waits = f"longest wait {max(self.other.waits):.2f} s, {len(self.other.failures)} errors"
        print(f"  {name:16} {time.monotonic() - began:5.1f} s, {waits}, {', '.join(notes)}", flush=True)

    def request(self, name, player, path, status, **fields):
        player.connection.close()
        player.connection.timeout = 600
        with self.beside_moves(name) as notes:
            answer = player.request(path, fields)
            assert answer.status == status, answer.status
            notes.append(f"web peak {web_megabytes(self.site)} MB")
        return answer

    def job(self, name, code):
        with self.beside_moves(name) as notes:
            notes.append(f"job peak {self.site.run(f'{PRELUDE}{code}; {PEAK}')} MB")


def measure(site, games, on_postgresql, packing):
    def export(name):
        assert trial.request(name, player, "/accounts/export/", 200).html.count('"log": [') == games + 1

    def size(name):
        if on_postgresql:
            print(f"  {name:16} {float(site.run(f'{PRELUDE}print(bytes_a_move())')):5.1f} bytes a move", flush=True)

    player = HttpPlayer(site.port)
    player.start("freecell")
    site.run(f"{PRELUDE}build(User.objects.get(), {games})")
    size("not packed")
    trial = Trial(site)
    with trial.beside_moves("quiet") as notes:
        time.sleep(3)
        notes.append(f"web peak {web_megabytes(site)} MB")
    trial.request("sign-up", player, "/accounts/signup/", 302, username="long", password1=PASSWORD, password2=PASSWORD)
    trial.job("joining", "join_all()")
    export("export")
    if packing:
        trial.job("packing", "pack_logs(math.inf)")
        size("packed")
        export("export, packed")
    trial.request("deletion", player, "/accounts/delete/", 302, password=PASSWORD)
    trial.job("erasing", "erase_closed_accounts(math.inf); assert User.objects.count() == 1")
    print(f"  {site.manage('audit')}", end="")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--databases", nargs="+", choices=["sqlite", "postgresql"], default=["sqlite", "postgresql"])
    parser.add_argument("--unpacked", action="store_true", help="delete the games without packing them first")
    options = parser.parse_args()
    for database in options.databases:
        for games in options.games:
            print(f"{games} games on {database}", flush=True)
            with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
                url = new_database(stack.enter_context(Postgres()).url) if database == "postgresql" else None
                env = {"DATABASE_URL": url} if url else {}
                # With a broker, `serve` runs no jobs of its own.
                site = Site(folder, REDIS_URL=stack.enter_context(Redis(folder)).url, **env)
                measure(stack.enter_context(site.store_known_deals()), games, bool(url), not options.unpacked)


if __name__ == "__main__":
    main()
