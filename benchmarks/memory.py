"""The memory of `serve` and Caddy on a cold start, and then while players come and go. It reads Linux's /proc.

python -m benchmarks.memory [--hours 2] [--players 6] [--warm]
"""

import argparse
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from games.engine import VARIANTS, deal, legal_moves, make_move
from tests.caddy import Caddy
from tests.servers import Site

MOST_MB = 800  # leaves a fifth of a 1 GB machine to Debian
PAGES = ["/", "/leaderboard/", "/leaderboard/klondike-1/", "/me/", "/friends/", "/games/spider/rules/", "/me/mistakes/"]
PARTS = ["compiling", "jobs", "serve", "caddy"]
PERIOD = 300  # seconds for each line of the report


def megabytes(sessions: set[int]) -> Counter[str]:
    """Each part's proportional set size, which counts a shared page once among those that share it."""
    used = Counter[str]()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            if int((process / "stat").read_text().rpartition(")")[2].split()[3]) in sessions:
                command = (process / "cmdline").read_text()
                words = command.split("\0")
                part = next((name for name in PARTS if any(word.endswith(name) for word in words)), "other")
                used[part] += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0]) // 1024
    return used


def visit(caddy: Caddy, dice: random.Random, done: Counter[str]) -> None:
    """Pages, and a careless game with a move each second, hints, a rewind and a review."""
    player, variant = caddy.player(), dice.choice(list(VARIANTS.values()))
    if dice.random() < 0.2:
        player.sign_up(f"Player {dice.randrange(16**5):x}")
    for page in dice.sample(PAGES, 3):
        done[f"{player.request(page).status // 100}xx pages"] += 1
    deck = dice.sample(variant.pack, len(variant.pack))
    player.start(variant.name, deck=" ".join(deck))
    position = deal(variant, deck)
    for _ in range(60):
        if not (moves := legal_moves(position)):
            break
        position = make_move(position, move := dice.choice(moves))
        done[f"{player.act(str(move)).status // 100}xx moves"] += 1
        if dice.random() < 0.02:
            done["hints"] += player.consult().status == 200
        time.sleep(1)
    if dice.random() < 0.1:
        done["rewinds"] += player.consult("rewind").status == 200
    player.press("give-up")
    if dice.random() < 0.15:
        done["reviews"] += player.request(f"{player.url}review/").status == 200
    player.start(variant.name, "today")
    player.request("/me/offline/deals/", {"variant": variant.name, "count": 1}, htmx=True)
    done["visits"] += 1


def keep_visiting(caddy: Caddy, seed: int, done: Counter[str]) -> None:
    dice = random.Random(seed)
    while True:
        try:
            visit(caddy, dice, done)
        except (OSError, HTTPException, AssertionError) as error:
            done[type(error).__name__] += 1
            time.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--hours", type=float, default=2)
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--warm", action="store_true", help="use the searches that this checkout has compiled")
    options, done, peak = parser.parse_args(), Counter[str](), 0
    with tempfile.TemporaryDirectory() as data:
        usual = {"SOLITAIRE_POOL_SIZE": "10", "SOLITAIRE_BACKUPS_KEPT": "7"}
        compiled = {} if options.warm else {"NUMBA_CACHE_DIR": f"{data}/numba"}
        site = Site(data, **compiled, **usual, **Caddy.SITE_SETTINGS)
        with site, Caddy(site.port, Path(data)) as caddy:
            for seed in range(options.players):
                threading.Thread(target=keep_visiting, args=(caddy, seed, done), daemon=True).start()
            seconds = min(PERIOD, round(options.hours * 3600))
            for period in range(1, round(options.hours * 3600 / seconds) + 1):
                samples, until = [], time.monotonic() + seconds
                while time.monotonic() < until:
                    samples.append(megabytes({site.process.pid, caddy.process.pid}))
                    time.sleep(0.5)
                most, level = max(samples, key=Counter.total), statistics.median(map(Counter.total, samples))
                peak = max(peak, most.total())
                parts = {part: statistics.median(each[part] for each in samples) for part in samples[-1]}
                print(
                    f"{period * seconds // 60:4} min: median {level:.0f} MB {parts}, peak {most.total()} {dict(most)}"
                )
                print(f"          {dict(done)}", flush=True)
    if peak > MOST_MB:
        sys.exit(f"The peak was {peak} MB, and the aim is {MOST_MB}.")


if __name__ == "__main__":
    main()
