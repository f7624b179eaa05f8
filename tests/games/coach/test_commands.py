"""`coach`, `grade` and `review`."""

import json
import subprocess
import sys

import pytest

from tests.servers import ROOT
from tests.won_deals import WON_DEALS

DECK = WON_DEALS["tripeaks"]["deck"]


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("coach", {"line", "won", "ms"}),
        ("grade", {"grade", "chance", "ms"}),
        ("review", {"chances", "findings", "accuracy", "ms"}),
    ],
)
def test_a_typed_deck_gets_the_same_answer_and_a_bad_line_its_cause(command, keys):
    decks = [DECK, DECK[3:], DECK.lower().replace("t", "10").replace(" ", ", ")]
    lines = "\n".join(json.dumps({"variant": "tripeaks", "deck": deck, "note": 1}) for deck in decks)
    done = subprocess.run([sys.executable, ROOT / "manage.py", command], input=lines, capture_output=True, text=True)
    clean, bad, typed = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, clean.keys(), DECK[:2] in bad["error"]) == (1, keys, True)
    assert clean | {"ms": 0} == typed | {"ms": 0}


def test_review_goes_by_the_moves_that_stand_and_names_an_action_that_is_refused():
    games = ["s " * 9, " S, s undo " + "s " * 8, "s y1-w", WON_DEALS["tripeaks"]["line"]]
    lines = "\n".join(json.dumps({"variant": "tripeaks", "deck": DECK, "moves": moves}) for moves in games)
    done = subprocess.run([sys.executable, ROOT / "manage.py", "review"], input=lines, capture_output=True, text=True)
    clean, undone, refused, won = map(json.loads, done.stdout.splitlines())
    assert clean | {"ms": 0} == undone | {"ms": 0}
    assert (clean["chances"][-1][0], won["chances"][-1][1]) == (9, 100)
    mistake = next(found for found in clean["findings"] if found["kind"] == "mistake")
    assert mistake.keys() == {"made", "kind", "text", "theme", "better"} and "Tap the stock" in mistake["text"]
    assert refused["error"].startswith("Action 2 is refused: ")
