"""How the table feels: on a slow connection, on a slow processor, and how much it downloads.

python -m benchmarks.table [size] [input] [round-trip]
"""

import argparse
import tempfile
import time
from statistics import quantiles

from games.deals.shuffle import shuffled
from games.engine import STOCK, VARIANTS, Play, Verdict, deal
from games.solver import solve
from tests.browser.chromium import PHONE, chromium
from tests.browser.table import Table, as_seen, line_of
from tests.http_player import HttpPlayer
from tests.network import Link
from tests.servers import Site
from tests.won_deals import WON_DEALS

THINKING = 0.7
# Notes when the piles next look as expected, faces included.
WATCH = """(expected) => { window.shown = new Promise((resolve) => {
    const seen = (pile) => [...pile.children].map((card) => card.dataset.card).join(" ");
    const check = () => {
        const piles = [...document.querySelectorAll("[data-pile]")];
        if (!piles.every((pile) => seen(pile) === (expected[pile.dataset.pile] ?? ""))) return;
        watcher.disconnect();
        requestAnimationFrame(() => resolve(Date.now()));
    };
    const watcher = new MutationObserver(check);
    watcher.observe(document.getElementById("table"), { subtree: true, childList: true, attributes: true });
})}"""
# From a tap, a drag's first step or a drop until the next frame, which shows the card moving, has been drawn.
TIME_INPUT = """() => {
    window.delays = [];
    for (const name of ["pointerup", "pointermove"]) addEventListener(name, ({ timeStamp }) => {
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => delays.push(performance.now() - timeStamp);
            port2.postMessage("");
        });
    }, true);
}"""


def visitor(browser, link):
    return Table(browser.new_context(base_url=link.url, **PHONE).new_page(), touch=True)


def won_deals(variant, count):
    """The first seeded deals that the solver wins."""
    seed = 0
    while count:
        deck, seed = shuffled(VARIANTS[variant], f"benchmark {seed}"), seed + 1
        solution = solve(deal(VARIANTS[variant], deck.split()), 5)
        if solution.verdict == Verdict.WINNABLE:
            count -= 1
            yield deck, solution.line


def seconds_to_win(table, variant, deck, line):
    table.open_deck(variant, deck).at_rest()
    play, shown = Play(deal(VARIANTS[variant], deck.split())), time.time()
    started = shown
    for move in line:
        play.act(move)
        table.page.evaluate(WATCH, as_seen(play.position))
        time.sleep(max(0, shown + THINKING - time.time()))
        table.tap("s") if move == STOCK else table.drag(move)
        shown = table.page.evaluate("shown") / 1000
    table.page.wait_for_selector('[data-status="won"]')
    return time.time() - started


def round_trip(browser, site, deals):
    for variant in ["freecell", "klondike-1", "klondike-3"]:
        totals = {0: 0.0, 0.3: 0.0}
        for deck, line in won_deals(variant, deals):
            for delay in totals:
                with Link(site.port, delay) as link:
                    table = visitor(browser, link)
                    totals[delay] += seconds_to_win(table, variant, deck, line)
                    table.page.context.close()
        print(f"{variant:11} {totals[0]:.0f} s, and at 300 ms {totals[0.3] / totals[0] - 1:.1%} longer", flush=True)


def input_delay(browser, site):
    for variant in ["klondike-1", "spider-4", "freecell", "accordion"]:
        with Link(site.port, 0.3) as link:
            table = visitor(browser, link).open_deck(variant).at_rest()
            table.page.evaluate(TIME_INPUT)
            table.dwell = 0.08
            table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            for move in line_of(variant)[:50]:
                table.make(move)
                time.sleep(THINKING)
            cuts = quantiles(table.page.evaluate("delays"), n=20)
            print(f"{variant:11} input to movement: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")
            table.page.context.close()


def size(browser, site):
    with Link(site.port) as link:
        visitor(browser, link).open_today("spider-4").page.wait_for_timeout(3000)
        print(f"a first visit, from the home page to a table: {link.bytes_to_browser / 1000:.1f} KB")
    for variant, known in WON_DEALS.items():
        player = HttpPlayer(site.port)
        player.start(variant, "today")
        largest = max(player.act(move).size for move in known["line"].split())
        print(f"{variant:11} largest answer {largest / 1000:.2f} KB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["size", "input", "round-trip"])
    parser.add_argument("--deals", type=int, default=2, help="for each variant's round trip")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, chromium() as browser, Site(data).store_known_deals() as site:
        if "size" in options.parts:
            size(browser, site)
        if "input" in options.parts:
            input_delay(browser, site)
        if "round-trip" in options.parts:
            round_trip(browser, site, options.deals)


if __name__ == "__main__":
    main()
