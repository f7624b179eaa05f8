"""The linters of scripts/check-compatibility find what has broken the table in older browsers, and hold its layers."""

import re
import subprocess

import pytest

from tests.programs import need
from tests.servers import ROOT

TOO_NEW = {
    "eslint": [
        "cards.at(-1);",
        "cards.findLastIndex(test);",
        "AbortSignal.timeout(1);",
        "structuredClone(cards);",
        "form.requestSubmit();",
        "say(card.ariaLabel);",
        'card.closest(":has(i)");',
        'card.style.translate = "0 0";',
    ],
    "stylelint": [
        "a { --w: 10cqw; }",
        "a { height: 100dvh; }",
        "a { translate: 0 0; }",
        "a:has(b) { top: 0; }",
        "a, b:focus-visible { top: 0; }",
        "@container (width > 1px) { a { top: 0; } }",
    ],
}


def lint(linter, name, source):
    program = need(linter, str(ROOT / "node_modules/.bin" / linter))
    command = [program, "--config", f"scripts/compatibility/{linter}.config.mjs", "--stdin"]
    command += ["--stdin-filename", name]
    done = subprocess.run(command, cwd=ROOT, input=source, capture_output=True, text=True)
    said = re.sub(r"\x1b\[\d+m", "", done.stdout + done.stderr)  # the linters use colours where CI is set
    return done.returncode, said


@pytest.mark.parametrize(("linter", "name"), [("eslint", "static/js/new.js"), ("stylelint", "static/css/new.css")])
def test_each_line_that_is_too_new_is_reported(linter, name):
    status, said = lint(linter, name, "\n".join(TOO_NEW[linter]))
    assert status != 0
    assert [line for at, line in enumerate(TOO_NEW[linter], 1) if f"\n  {at}:" not in said] == [], said


@pytest.mark.parametrize(
    ("name", "imported"),
    [("static/js/store/values.js", "../table/piles.js"), ("static/js/table/sync/game.js", "../../offline/sync.js")],
)
def test_an_import_from_a_higher_layer_is_reported(name, imported):
    status, said = lint("eslint", name, f'import "{imported}";')
    assert (status, "no-restricted-imports" in said) == (1, True), said
