"""The celebration, and the result that comes up after it."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.table import before_finish

# Cards stand still, so that a slow machine does not miss the celebration. Forms are counted and not sent.
HOLD = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        animation.pause();
        return animation;
    };
    window.letGo = () => {
        Element.prototype.animate = animate;
        document.getAnimations().forEach((each) => each.play());
    };
    window.clicks = window.sent = 0;
    addEventListener("click", () => clicks++, true);
    onsubmit = (event) => (sent += !event.defaultPrevented, event.preventDefault());
}"""


@pytest.fixture
def table(visit):
    table = visit(PHONE).open_deck("klondike-1").skip_ahead(before_finish("klondike-1"))
    table.page.evaluate(HOLD)
    table.control("finish").tap()
    table.expect_won()
    expect_result(table, opacity="0")
    return table


def expect_result(table, opacity="1"):
    expect(table.page.locator(".cover .panel")).to_have_css("opacity", opacity, timeout=15_000)


def forms_sent_by(table, taps):
    """The first click was on Finish."""
    table.page.wait_for_function("(taps) => clicks > taps", arg=taps)
    return table.page.evaluate("sent")


def test_the_result_waits_for_the_celebration(table):
    table.page.evaluate("letGo()")
    expect_result(table)


def test_a_double_tap_skips_the_celebration_and_only_a_later_tap_presses_the_button_beneath(table):
    spot, began = table.spot(".cover .primary"), time.time()
    for taps, after, sent in [(1, 0, 0), (2, 0.2, 0), (3, 1, 1)]:
        table.touches("touchStart", spot, timestamp=began + after)
        table.touches("touchEnd", timestamp=began + after + 0.05)
        expect_result(table)
        assert forms_sent_by(table, taps) == sent


def test_a_tap_that_began_before_the_result_came_up_does_not_press_it(table):
    # A slow phone has drawn the result by the time that it looks for what was tapped.
    table.page.evaluate("() => { ontouchend = () => document.getAnimations().forEach((each) => each.finish()); }")
    table.tap_at(table.spot(".cover .primary"))
    expect_result(table)
    assert forms_sent_by(table, 1) == 0


def test_a_celebration_ends_once_and_clears_no_later_notice(table):
    table.page.keyboard.press("Shift")
    expect_result(table)
    table.page.evaluate("() => { document.querySelector('.notice').textContent = 'News'; }")
    table.tap_at(table.spot(".cover h2"))
    expect(table.page.locator(".notice")).to_have_text("News")
