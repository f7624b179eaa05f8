"""The wait for hints that need a search.

python -m benchmarks.hints             a first start with nothing compiled, then hints in every variant
python -m benchmarks.hints serve       a FreeCell hint behind 28 four-suit Spider rewinds, against its quiet time
python -m benchmarks.hints celery      the same with PostgreSQL, Redis and a worker of two processes
"""

import argparse
import tempfile
import time
from statistics import median

from games.engine import VARIANTS
from tests.http_player import HttpPlayer
from tests.rewinders import TOKEN, queue_rewinds, status_of
from tests.servers import Site, wait_for
from tests.stack import Postgres, Stack

TIMED_HINTS, MOST_RATIO = 20, 2
HINTS = 6


def first_start() -> None:
    with tempfile.TemporaryDirectory() as data:
        started = time.monotonic()
        with Site(data, NUMBA_CACHE_DIR=f"{data}/numba", SOLITAIRE_POOL_SIZE="10") as site:
            print(f"the site answers after {time.monotonic() - started:.1f} s")
            player = HttpPlayer(site.port)
            wait_for(lambda: time.sleep(0.5) or "being prepared" not in player.request("/").html, "today's deals", 300)
            print(f"all seven deals after {time.monotonic() - started:.1f} s")
            for variant in VARIANTS:  # while the week and the pool are being filled
                waits = []
                for _ in range(HINTS):
                    player.start(variant)
                    asked = time.monotonic()
                    player.consult()
                    waits.append(time.monotonic() - asked)
                print(f"{variant:11} hint in {median(waits):.2f} s (median of {HINTS}), longest {max(waits):.2f} s")


def hint_waits(site: Site) -> list[float]:
    player, waits = HttpPlayer(site.port), []
    for number in range(TIMED_HINTS):
        player.start("freecell")
        time.sleep(0.2 * number / TIMED_HINTS)  # so that hints arrive all through the workers' rounds of looking
        asked, answer = time.monotonic(), player.press("hint")
        while answer.data("verdict") == "thinking":
            time.sleep(0.02)
            answer = player.look()
        assert answer.data("verdict") != "unknown", "the hint had no search"
        waits.append(time.monotonic() - asked)
    return waits


def behind_rewinds(site: Site) -> None:
    wait_for(lambda: time.sleep(0.5) or status_of(site)["ok"], "the worker", 300)
    hint_waits(site)  # loads the kernels
    quiet = hint_waits(site)
    queue_rewinds(site)
    busy = hint_waits(site)
    for name, waits in [("quiet", quiet), ("behind rewinds", busy)]:
        print(f"{name:15} {median(waits):.3f} s (median of {TIMED_HINTS}), longest {max(waits):.3f} s")
    print(f"ratio {median(busy) / median(quiet):.2f}, wanted at most {MOST_RATIO}")
    print(f"{status_of(site)['queue']['rewind']} rewinds were still waiting")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("under", nargs="?", choices=["serve", "celery"])
    if not (under := parser.parse_args().under):
        return first_start()
    with tempfile.TemporaryDirectory() as data:
        if under == "serve":
            with Site(data, SOLITAIRE_METRICS_TOKEN=TOKEN).store_known_deals() as site:
                return behind_rewinds(site)
        with Postgres() as postgres, Stack(postgres, data, SOLITAIRE_METRICS_TOKEN=TOKEN) as stack:
            stack.site.store_known_deals()
            stack.worker(), stack.hint_worker(), stack.beat()
            behind_rewinds(stack.web())


if __name__ == "__main__":
    main()
