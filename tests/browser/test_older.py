"""What older browsers need, as far as a current Chromium can show it. tests/engines has the browsers themselves."""

import pytest
from playwright.sync_api import expect

from games.engine import STOCK
from tests.browser.chromium import PHONE, SCREENS

# How much of each lower fanned card's suit lies under the next card.
COVERED = """() => [...document.querySelectorAll('[data-pile="w"] > :not(:last-child)')].map((card) => {
    // Where scripts/draw-faces puts the suit's far corner, in card widths.
    const face = card.firstChild.getBoundingClientRect(), style = getComputedStyle(card.firstChild);
    const moved = (name) => Number(style.getPropertyValue(name)), small = style.backgroundSize.includes(",");
    const [x, y] = small ? [0.93 + moved("--suit-x"), 0.45 + moved("--suit-y")] : [0.18, 0.39];
    const suit = { right: face.x + x * face.width, bottom: face.y + y * face.width };
    const next = card.nextElementSibling.getBoundingClientRect();
    return Math.min(suit.right - next.left, suit.bottom - next.top);
})"""
# The felt's size as the cards reckon it from the window's, less its real size.
MISRECKONED = """() => {
    const probe = document.querySelector(".board").appendChild(document.createElement("p"));
    Object.assign(probe.style, { position: "fixed", width: "var(--felt-x)", height: "var(--felt-y)" });
    const [reckoned, real] = [probe, document.querySelector(".felt")].map((each) => each.getBoundingClientRect());
    probe.remove();
    return [reckoned.width - real.width, reckoned.height - real.height];
}"""


@pytest.mark.parametrize("screen", SCREENS)
def test_the_cards_know_the_felts_size_and_fanned_ones_show_their_suit(visit, screen):
    table = visit(SCREENS[screen], reduced_motion="reduce").open_deck("klondike-3")
    assert table.page.evaluate(MISRECKONED) == pytest.approx([0, 0], abs=1)
    table.play([STOCK])
    covered = table.page.evaluate(COVERED)
    assert len(covered) == 2
    assert max(covered) <= 0


def test_buttons_work_where_a_form_does_not_say_which_was_pressed(visit):
    table = visit(PHONE, reduced_motion="reduce")
    table.page.add_init_script('Object.defineProperty(SubmitEvent.prototype, "submitter", { get: () => null })')
    table.open_deck("spider-1").control("give-up").tap()
    expect(table.page.locator("#ask-give-up:modal")).to_be_visible()
