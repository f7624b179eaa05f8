"""The examples on the rules page."""

from games.render.examples import Dealt, Example

_PEAK = {"y1": "2C"}  # so that no example is won

EXAMPLES = {
    "deal": Dealt("pyramid"),
    "pair": Example("pyramid", {"y22": "9H", "y25": "4S", "h": ""}, "y22-y25", _PEAK),
    "sum": Example("pyramid", {"y22": "JD", "y25": "3C"}, "y22-y25", _PEAK),
    "king": Example("pyramid", {"y22": "KD", "h": ""}, "y22-h", _PEAK),
    "stock": Example("pyramid", {"s": "#2D #7S QH", "w": ""}, "s", _PEAK),
}
