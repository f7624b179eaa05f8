"""The examples on the rules page."""

from games.render.examples import Dealt, Example

EXAMPLES = {
    "deal": Dealt("aces-up"),
    "home": Example("aces-up", {"t1": "5H", "t2": "JH", "h": ""}, "t1-h"),
    "covered": Example("aces-up", {"t1": "5H", "t2": "JH 3C"}, "t1-h"),
    "gap": Example("aces-up", {"t1": "", "t2": "6D AS"}, "t2-t1"),
}
