"""Shuffled decks, each with a line of moves that wins it."""

import json
from pathlib import Path

WON_DEALS = json.loads(Path(__file__).with_suffix(".json").read_text())
