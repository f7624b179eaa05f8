"""On a slow line a page shows before its scripts have run. They must not move what a finger is about to press."""

import pytest

from tests.browser.chromium import PHONE

SCRIPTS = "**/static/js/**"
PLACES = "(controls) => controls.map((each) => [each.name || each.textContent, each.getBoundingClientRect().y])"


def open_with_scripts_held(page, path):
    """Gives a function that lets them arrive."""
    held = []
    page.route(SCRIPTS, lambda route: held.append(route))
    page.goto(path, wait_until="commit")
    page.wait_for_selector("footer")
    page.wait_for_function("() => [...document.querySelectorAll('[rel=stylesheet]')].every((link) => link.sheet)")

    def release():
        page.route(SCRIPTS, lambda route: route.continue_())
        for route in held:
            route.continue_()
        page.wait_for_load_state()

    return release


@pytest.mark.parametrize("language", ["en", "ne"])
@pytest.mark.parametrize(
    ("path", "added"),
    [
        ("/me/offline/", "#size:not(:empty)"),
        ("/accounts/login/", ".show-password"),
        ("/accounts/signup/", ".show-password"),
        ("/accounts/delete/", ".show-password"),
    ],
)
def test_what_a_script_adds_has_its_room_kept(visit, path, added, language):
    table = visit(PHONE, service_workers="block", locale=language)
    page = table.sign_up(f"patient {language}").page if "delete" in path else table.page
    release = open_with_scripts_held(page, path)
    controls = page.evaluate_handle("[...document.querySelectorAll('a, button, input')]")
    before = controls.evaluate(PLACES)
    assert page.locator(added).count() == 0
    release()
    page.wait_for_selector(added)
    assert controls.evaluate(PLACES) == [[name, pytest.approx(y, abs=1)] for name, y in before]
