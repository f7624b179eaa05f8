"""What it costs to read bodies on an event loop: CPU time for a move, against Granian's WSGI mode on the same code.

python -m benchmarks.bridge [--rounds N]

It reads /proc, so it needs Linux.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from solitaire_site.ops.request_kinds import THREADS, Kind
from tests.crowd import Bot
from tests.servers import ROOT, Site
from tests.stack import Postgres, Stack, children_of
from tests.won_deals import WON_DEALS

EACH = 40  # requests from each player in a round


def cpu_seconds(site):
    stats = [Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split() for pid in children_of(site.process.pid)]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def cpu_ms(site, players):
    before = cpu_seconds(site)
    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(lambda player: list(islice(player, EACH)), players))
    return (cpu_seconds(site) - before) * 1000 / (EACH * len(players))


def in_wsgi_mode(stack, folder):
    site = Site(folder, **stack.env)
    site.manage("collectstatic", "--no-input")
    options = f"--interface wsgi --blocking-threads {THREADS[Kind.MOVE]} --backpressure 2000 --no-ws"
    options += f" --port {site.port}"
    site.command = [sys.executable, "-m", "granian", *options.split(), "solitaire_site.wsgi:application"]
    site.options = {"cwd": ROOT}
    return stack.enter_context(site)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder, Stack(postgres, folder) as stack:
        stack.site.store_known_deals()
        sites = {}
        for site in [in_wsgi_mode(stack, folder), stack.web()]:
            bots = [Bot([site.port], variant) for variant in islice(cycle(WON_DEALS), 7)]
            sites[site] = [bot.sign_up(f"player {site.port} {number}").moves() for number, bot in enumerate(bots)]
        costs = [[cpu_ms(site, players) for site, players in sites.items()] for _ in range(rounds + 1)][1:]
    wsgi, bridge = map(median, zip(*costs, strict=True))
    ratio = median(ours / theirs for theirs, ours in costs)
    print(f"CPU time for a move: {wsgi:.2f} ms in WSGI mode, {bridge:.2f} ms under `serve`: {ratio:.2f} times")


if __name__ == "__main__":
    main()
