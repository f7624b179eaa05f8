"""A first start with nothing compiled, then the wait for hints that need a search.

python -m benchmarks.hints
"""

import tempfile
import time
from statistics import median

from games.engine import VARIANTS
from tests.http_player import HttpPlayer
from tests.servers import Site, wait_for

HINTS = 6


def main() -> None:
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


if __name__ == "__main__":
    main()
