"""How long moves wait under the default `serve`, on SQLite, while other things go on.

python -m benchmarks.moves_first [quiet] [sign-up] [sign-in] [keep] [paste] [google] [pace]
"""

import argparse
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median, quantiles

from games.engine import VARIANTS
from tests.crowd import Bot
from tests.http_player import PASSWORD, HttpPlayer
from tests.openid_provider import Provider
from tests.servers import Site
from tests.won_deals import WON_DEALS

CROWD = 40
BETWEEN_MOVES = 0.05  # seconds
PLAYERS, PACE_SECONDS = 300, 20


def quiet(visitor, number):
    time.sleep(3)


def sign_up(visitor, number):
    visitor.sign_up(f"pupil {number}").request("/")


def sign_in(visitor, number):
    """An unknown name takes as long, so this can run without `sign-up`."""
    visitor.request("/accounts/login/", {"login": f"pupil {number}", "password": PASSWORD})
    visitor.request("/")


def keep(visitor, number):
    """Five deals of each of five variants, and then their pages."""
    fields = [*(("variant", name) for name in islice(VARIANTS, 5)), ("count", 5)]
    for deal in json.loads(visitor.request("/me/offline/deals/", fields, htmx=True).html)["deals"]:
        assert visitor.request(f"{deal['url']}?keep").status == 200


def paste(visitor, number):
    for lines in (5000, 300):
        assert visitor.request("/play/freecell/new/", {"deck": "AS\n" * lines}).status == 400


def google(visitor, number):
    if number < 6:
        assert visitor.request("/accounts/google/login/", {}).status == 302


def beside(site, doing):
    """One player moves on and on, until each of the crowd has done this once."""
    moves, crowd, waits = Bot([site.port], "freecell").moves(), [HttpPlayer(site.port) for _ in range(CROWD)], []
    for visitor in crowd:
        visitor.request("/accounts/login/")
    next(moves)
    began = time.monotonic()
    with ThreadPoolExecutor(CROWD) as threads:
        others = [threads.submit(doing, visitor, number) for number, visitor in enumerate(crowd)]
        while not all(each.done() for each in others):
            waits.append(next(moves).seconds * 1000)
            time.sleep(BETWEEN_MOVES)
    for each in others:
        each.result()
    return (
        f"{len(waits)} moves, median {median(waits):.0f} ms, worst {max(waits):.0f} ms;"
        f" the others took {time.monotonic() - began:.1f} s"
    )


def pace(site):
    """Each player moves once a second."""
    bots, chance = [Bot([site.port], variant) for variant in islice(cycle(WON_DEALS), PLAYERS)], random.Random(0)
    playing = [bot.moves(first=chance.randrange(20)) for bot in bots]
    for player in playing:
        next(player)
    began = time.monotonic() + 1

    def play(number):
        waits = []
        for second in range(PACE_SECONDS):
            time.sleep(max(0, began + second + number / PLAYERS - time.monotonic()))
            waits.append(next(playing[number]).seconds * 1000)
        return waits

    with ThreadPoolExecutor(PLAYERS) as threads:
        waits = [wait for waits in threads.map(play, range(PLAYERS)) for wait in waits]
    return (
        f"{len(waits)} moves in {time.monotonic() - began:.1f} s, {sum(len(bot.failures) for bot in bots)} errors,"
        f" median {median(waits):.0f} ms, 99th percentile {quantiles(waits, n=100)[98]:.0f} ms"
    )


CROWDS = {"quiet": quiet, "sign-up": sign_up, "sign-in": sign_in, "keep": keep, "paste": paste, "google": google}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*CROWDS, "pace"])
    parts = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as folder, Provider() as provider:
        provider.answering.clear()
        with Site(folder, DATABASE_URL="", **provider.environment).store_known_deals() as site:
            for part in parts:
                print(f"{part:8}", pace(site) if part == "pace" else beside(site, CROWDS[part]), flush=True)


if __name__ == "__main__":
    main()
