"""`coach` and `grade`."""

import json
import subprocess
import sys

import pytest

from tests.servers import ROOT
from tests.won_deals import WON_DEALS

DECK = WON_DEALS["tripeaks"]["deck"]


@pytest.mark.parametrize(("command", "keys"), [("coach", {"line", "won", "ms"}), ("grade", {"grade", "chance", "ms"})])
def test_a_typed_deck_gets_the_same_answer_and_a_bad_line_its_cause(command, keys):
    decks = [DECK, DECK[3:], DECK.lower().replace("t", "10").replace(" ", ", ")]
    lines = "\n".join(json.dumps({"variant": "tripeaks", "deck": deck, "note": 1}) for deck in decks)
    done = subprocess.run([sys.executable, ROOT / "manage.py", command], input=lines, capture_output=True, text=True)
    clean, bad, typed = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, clean.keys(), DECK[:2] in bad["error"]) == (1, keys, True)
    assert clean | {"ms": 0} == typed | {"ms": 0}
