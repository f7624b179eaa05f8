"""Shuffled decks, each with a line of moves that wins it."""

import json
import os
from pathlib import Path

WON_DEALS = json.loads(Path(__file__).with_suffix(".json").read_text())
if os.environ.get("WITH_GOLF"):
    WON_DEALS |= json.loads(Path(__file__).with_name("golf").joinpath("won_deals.json").read_text())
