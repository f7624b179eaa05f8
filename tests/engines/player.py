"""Playing through one of the drivers, with real input."""

import json

from games.engine import STOCK, VARIANTS
from tests.servers import wait_for
from tests.won_deals import WON_DEALS

_PILES = """Object.fromEntries([...document.querySelectorAll("[data-pile]:not(:empty)")]
    .map((pile) => [pile.dataset.pile, [...pile.children].map((card) => card.dataset.card).join(" ")]))"""
_NOTE_ERRORS = """void (window.errors = [],
    addEventListener("error", (event) => errors.push(event.message)),
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))))"""


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


class Player:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def open_deck(self, variant):
        self.browser.load(f"{self.site.url}/games/{VARIANTS[variant].game}/?setting={variant}")
        deck = element("#deck")
        self.browser.value(f"void ({deck}.value = {WON_DEALS[variant]['deck']!r}, {deck}.form.submit())")
        self.wait_for("#play[data-ready]")
        self.browser.value(_NOTE_ERRORS)
        return self

    @property
    def errors(self):
        return self.browser.value("errors")

    def has(self, selector):
        return self.browser.value(f"Boolean({element(selector)})")

    def wait_for(self, selector):
        wait_for(lambda: self.has(selector), selector, seconds=20)

    def at_rest(self):
        wait_for(lambda: self.browser.value("document.getAnimations().length === 0"), "the cards to rest", seconds=20)

    def piles(self):
        return self.browser.value(_PILES)

    def box(self, selector):
        return self.browser.value(f"{element(selector)}.getBoundingClientRect().toJSON()")

    def spot(self, selector):
        """Near the top, which is the part of a card that always shows."""
        box = self.box(selector)
        return round(box["x"] + box["width"] / 2), round(box["y"] + min(box["height"] / 2, box["width"] / 4))

    def tap(self, selector):
        self.browser.stroke(self.spot(selector))

    def play(self, moves):
        """Tap the stock and drag the cards."""
        seq = int(self.browser.value(f"{element('#table')}.dataset.seq"))
        for made, move in enumerate(moves, seq + 1):
            if move == STOCK:
                self.tap('[data-pile="s"]')
            else:
                x, y = self.spot(f'[data-pile="{move.source}"] > :nth-last-child({move.size})')
                self.browser.stroke((x, y), (x, y + 30), self.spot(f'[data-pile="{move.target}"]'))
            self.wait_for(f'#table[data-seq="{made}"]:not([data-busy])')
