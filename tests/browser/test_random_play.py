"""Random input on a line that fails: the server ends with what the table showed, or the player is told."""

import random

import pytest

from games.engine import Move
from tests.browser.table import ONE_OF_EACH, line_of

# Notes every message that the table shows, also across reloads.
NOTE_MESSAGES = """new MutationObserver(() => {
    if (document.querySelector(".refusal")?.textContent.includes("could not be made")) sessionStorage.told = "yes";
}).observe(document, { subtree: true, childList: true, characterData: true })"""
MOVABLE = """[...document.querySelectorAll("button[data-card][data-to]")].map((card) =>
    [card.parentElement.dataset.pile, [...card.parentElement.children].reverse().indexOf(card) + 1])"""


class Line:
    """Carries the table's requests. It can hold them, lose them, or lose their answers."""

    def __init__(self, table, chance):
        self.page, self.chance, self.held, self.good = table.page, chance, [], True
        self.page.route("**/table/*/*/**", self._carry)

    def _carry(self, route):
        fate = "arrives" if self.good else self.chance.choice(["held", "held", "lost", "answer lost"])
        if fate == "held":
            return self.held.append(route)
        if fate == "answer lost":
            route.fetch()
        route.continue_() if fate == "arrives" else route.abort()

    def mend(self):
        self.good = True
        while self.held:
            self.held.pop(0).continue_()
        self.page.evaluate("dispatchEvent(new Event('online'))")


def act(table, chance):
    piles = {pile: cards.split() for pile, cards in table.piles().items() if pile != "s"}
    source = chance.choice(sorted(piles))
    size = chance.choice([1, 1, 2, 3]) if source[0] == "t" else 1
    size = min(size, len(piles[source]))
    kind = chance.choices(["good", "tap", "drag", "stock", "undo"], [6, 2, 2, 3, 2])[0]
    if kind == "good" and (movable := table.page.evaluate(MOVABLE)):
        table.tap(*chance.choice(movable))
    elif kind == "undo":
        table.control("undo").dispatch_event("click")
    elif kind == "stock" and table.pile("s").count():
        table.tap("s")
    elif kind == "drag":
        table.drag(Move(source, chance.choice(sorted(piles)), size))
    else:
        table.tap(source, size)


def agrees(shown, stored):
    """A back that was shown stands for any card, since its face may have been on its way."""
    shown, stored = ({pile: cards.split() for pile, cards in piles.items()} for piles in (shown, stored))
    return {pile: len(cards) for pile, cards in shown.items()} == {
        pile: len(cards) for pile, cards in stored.items()
    } and all(one in ("#", other) for pile in shown for one, other in zip(shown[pile], stored[pile], strict=True))


@pytest.mark.parametrize("variant", ["klondike-1", "spider-2", *(each for each in ONE_OF_EACH if each != "spider-1")])
def test_what_was_shown_is_stored_or_the_player_is_told(visit, variant):
    chance = random.Random(variant)
    table = visit(reduced_motion="reduce", service_workers="block")
    table.page.add_init_script(NOTE_MESSAGES)
    table.open_deck(variant).skip_ahead(line_of(variant)[:20])
    line, untold = Line(table, random.Random(1)), 0
    for spell in range(4):
        line.good = False
        for _ in range(12):
            act(table, chance)
        shown = table.piles()
        if spell % 2:
            line.held.clear()
            table.page.reload()
            table.ready()
        line.mend()
        _, stored = table.settled().stored()
        assert table.piles() == stored
        if not table.page.evaluate("sessionStorage.told"):
            assert agrees(shown, stored)
            untold += 1
        table.page.evaluate("sessionStorage.clear()")
    assert untold and table.seq > 30
