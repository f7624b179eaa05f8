"""Offline deals: what they download, how soon one opens, and whether the script agrees with the engine.

python -m benchmarks.offline [size] [opening] [agreement] [--games N]
"""

import argparse
import os
import tempfile
import time
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from benchmarks.table import wait_until_quiet, won_deals  # noqa: E402
from games.deals.shuffle import shuffled  # noqa: E402
from games.engine import VARIANTS  # noqa: E402
from tests.browser.chromium import DESKTOP, PHONE, chromium  # noqa: E402
from tests.browser.offline_games import compare, game_of, open_scripts  # noqa: E402
from tests.browser.table import Table  # noqa: E402
from tests.network import Link  # noqa: E402
from tests.servers import Site  # noqa: E402

SOLVED_DEALS, SHARE_WON, AT_A_TIME = 10, 0.05, 25
# From the tap on the home page until the table has drawn a frame with its script running.
NOTE_TIMES = """addEventListener("pointerup", () => (sessionStorage.tapped = Date.now()), true);
new MutationObserver(() => requestAnimationFrame(() => (window.opened ??= Date.now() - sessionStorage.tapped)))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""


def size(browser, site):
    """In a browser that has never seen the site, so the page that keeps them and the worker are counted too."""
    for name, screen in [("phone", PHONE), ("large screen", DESKTOP)]:
        for language in ["en", "ne"]:
            with Link(site.port) as link, browser.new_context(base_url=link.url, locale=language, **screen) as context:
                table = Table(context.new_page())
                table.keep_deals(*VARIANTS, count=3).page.wait_for_timeout(2000)
                whole = link.bytes_to_browser
                table.keep_deals(*VARIANTS, count=5).page.wait_for_timeout(2000)
                each = (link.bytes_to_browser - whole) / 20
                print(f"{name}, {language}: 30 deals {whole / 1000:.0f} KB; each further one {each / 1000:.1f} KB")


def opening(browser, site):
    with browser.new_context(base_url=site.url, **PHONE) as context:
        context.add_init_script(NOTE_TIMES)
        table = Table(context.new_page(), touch=True).keep_deals(*VARIANTS)
        site.kill()
        wait_until_quiet()
        table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for variant in VARIANTS:
            pages = (table.open_kept(variant).page for _ in range(5))
            times = [page.wait_for_function("() => window.opened").json_value() for page in pages]
            print(f"{variant:11} playable after: median {median(times)} ms, slowest {max(times)} ms", flush=True)
    site.start()


def agreement(browser, site, count):
    for variant in VARIANTS:
        started, solved = time.monotonic(), list(won_deals(variant, SOLVED_DEALS))

        def game(seed, variant=variant, solved=solved):
            if seed >= SHARE_WON * count:
                return game_of(variant, shuffled(VARIANTS[variant], f"offline {seed}"), seed)
            deck, line = solved[seed % SOLVED_DEALS]
            return game_of(variant, deck, seed, line)

        with browser.new_context(base_url=site.url) as context:
            page = context.new_page()
            own, batches = open_scripts(page, variant), range(0, count, AT_A_TIME)
            found = [compare(page, own, list(map(game, range(at, at + AT_A_TIME)))) for at in batches]
        actions, wins = map(sum, zip(*found, strict=True))
        seconds = time.monotonic() - started
        print(f"{variant:11} {count} games, {actions} actions and {wins} wins agree ({seconds:.0f} s)", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["size", "opening", "agreement"])
    parser.add_argument("--games", type=int, default=2000, help="of each variant")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, chromium() as browser, Site(data).store_known_deals() as site:
        if "size" in options.parts:
            size(browser, site)
        if "opening" in options.parts:
            opening(browser, site)
        if "agreement" in options.parts:
            agreement(browser, site, options.games)


if __name__ == "__main__":
    main()
