"""The linters of scripts/check-compatibility find what has broken the table in older browsers."""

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


@pytest.mark.parametrize("linter", TOO_NEW)
def test_each_line_that_is_too_new_is_reported(linter):
    program = need(linter, str(ROOT / "node_modules/.bin" / linter))
    command = [program, "--config", f"scripts/compatibility/{linter}.config.mjs", "--stdin"]
    command += ["--stdin-filename", {"eslint": "static/js/new.js", "stylelint": "static/css/new.css"}[linter]]
    done = subprocess.run(command, cwd=ROOT, input="\n".join(TOO_NEW[linter]), capture_output=True, text=True)
    said = re.sub(r"\x1b\[\d+m", "", done.stdout + done.stderr)  # the linters use colours where CI is set
    assert done.returncode != 0
    assert [line for at, line in enumerate(TOO_NEW[linter], 1) if f"\n  {at}:" not in said] == [], said
