"""How soon a new site has stocked its shelves, and whether a class of forty then gets the Easy deals that it asks for.

python -m benchmarks.shelf [--minutes 60] [--keep 5]
"""

import argparse
import json
import os
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from games.engine import VARIANTS
from games.engine.grades import Grade
from tests.http_player import Answer, HttpPlayer
from tests.servers import Site

PLAYERS, GAMES = 40, 10
BETWEEN_CLASSES = 20  # seconds, or together they would pass the limit on new games from one address
SHELVES = [(name, grade) for name, each in VARIANTS.items() for grade in ("", *each.rules.grading(each).offered)]
EASY = [shelf for shelf in SHELVES if shelf[1] == Grade.EASY]

_STOCKED = """
import json
from django.db.models import Count
from games.deals.shelf import shelf_target
shelves = ShelfDeal.objects.values_list("variant", "grade").annotate(decks=Count("pk"))
print(json.dumps([[variant, grade] for variant, grade, decks in shelves if decks >= shelf_target()]))
"""
_DEALT = """
import json
print(json.dumps(list(Game.objects.filter(variant={variant!r}).values_list("player", "kind", "grade", "deck"))))
"""


class Lesson(NamedTuple):
    kept: int  # of the grade asked for, like `started`
    started: int
    twice: int
    failures: int
    slowest: float


def short_shelves(site: Site, shelves: Collection[tuple[str, str]], until: float) -> set[tuple[str, ...]]:
    """Waits until there are none, or the time is up."""
    while (short := set(shelves) - set(map(tuple, json.loads(site.run(_STOCKED))))) and time.monotonic() < until:
        time.sleep(5)
    return short


def lesson(site: Site, variant: str, keep: int) -> Lesson:
    """New guests, all at once and with no pause between their requests."""
    together = threading.Barrier(PLAYERS, timeout=60)

    def play(player: HttpPlayer) -> list[Answer]:
        answers = [player.request("/accounts/login/")]
        together.wait()
        fields = {"variant": variant, "grade": Grade.EASY, "count": keep}
        answers.append(player.request("/me/offline/deals/", fields, htmx=True))
        for _ in range(GAMES):
            answers.append(started := player.request(f"/play/{variant}/new/", {"grade": Grade.EASY}))
            if started.location:
                answers.append(player.request(started.location))
        return answers

    with ThreadPoolExecutor(PLAYERS) as threads:
        answers = [each for some in threads.map(play, [HttpPlayer(site.port) for _ in range(PLAYERS)]) for each in some]
    games, decks = json.loads(site.run(_DEALT.format(variant=variant))), defaultdict(set)
    for player, _, _, deck in games:
        decks[player].add(deck)
    easy = [kind for _, kind, grade, _ in games if grade == Grade.EASY]
    return Lesson(
        kept=easy.count("offline"),
        started=easy.count("new"),
        twice=len(games) - sum(map(len, decks.values())),
        failures=sum(answer.status >= 400 for answer in answers),
        slowest=max(answer.seconds for answer in answers),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="how long to wait for the shelves")
    parser.add_argument("--keep", type=int, default=5, help="how many deals each player keeps")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} before", flush=True)
    with tempfile.TemporaryDirectory() as data:
        started, site = time.monotonic(), Site(data)
        del site.env["SOLITAIRE_POOL_SIZE"]  # tests turn stocking off

        def stock(shelves: Collection[tuple[str, str]], name: str) -> bool:
            short = short_shelves(site, shelves, started + 60 * options.minutes)
            state = f"short: {', '.join(sorted(' '.join(shelf).strip() for shelf in short))}" if short else "stocked"
            print(f"{(time.monotonic() - started) / 60:.1f} minutes: {name} {state}", flush=True)
            return not short

        with site:
            passed = stock(EASY, f"the {len(EASY)} Easy shelves")
            for variant, _ in EASY:
                got = lesson(site, variant, options.keep)
                passed &= got[:4] == (PLAYERS * options.keep, PLAYERS * GAMES, 0, 0)
                print(
                    f"{variant:11} Easy: {got.kept} of {PLAYERS * options.keep} kept deals,"
                    f" {got.started} of {PLAYERS * GAMES} games; {got.twice} decks twice, {got.failures} errors,"
                    f" slowest answer {got.slowest:.1f} s, load {os.getloadavg()[0]:.1f}",
                    flush=True,
                )
                time.sleep(BETWEEN_CLASSES)
            stock(SHELVES, f"all {len(SHELVES)} shelves")
    print(f"load {os.getloadavg()[0]:.1f} after")
    if not passed:
        sys.exit("The aim is that every player gets every Easy deal, and no deck twice.")


if __name__ == "__main__":
    main()
