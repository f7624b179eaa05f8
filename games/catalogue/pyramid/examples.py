"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_PEAK = {"y1": "2C"}  # so that no example is won

EXAMPLES = {
    "deal": Dealt("pyramid"),
    "pair": Example("pyramid", {"y22": "9H", "y25": "4S", "h": ""}, "y22-y25", _PEAK),
    "sum": Example("pyramid", {"y22": "JD", "y25": "3C"}, "y22-y25", _PEAK),
    "king": Example("pyramid", {"y22": "KD", "h": ""}, "y22-h", _PEAK),
    "stock": Example("pyramid", {"s": "#2D #7S QH", "w": ""}, "s", _PEAK),
}
MISSTEPS = {
    "stock-pair": Misstep(
        "pyramid",
        {"y1": "KS", "y2": "9H", "y3": "7C", "y4": "6H", "y5": "", "y6": "4S", "s": "9D", "w": "4C"},
        "s-w",
        better="y6-s y4-y3",
    ),
    "partner-spent": Misstep(
        "pyramid",
        {
            "y1": "KS",
            "y2": "4D",
            "y3": "9H",
            "y4": "",
            "y5": "",
            "y6": "4S",
            "y7": "",
            "y8": "",
            "y9": "",
            "y10": "6H",
            "s": "#7C 9D",
            "w": "",
        },
        "y2-s",
        better="s y10-s y6-w",
    ),
    "stranded": Misstep("pyramid", {"y1": "4S", "y2": "9H", "y3": "4C", "s": "9D"}, "y3-s", better="y2-y3"),
    "wrong-of-two": Misstep(
        "pyramid",
        {"y1": "KS", "y2": "QD", "y3": "2C", "y4": "9H", "y5": "4S", "y6": "", "s": "#4C #JH #AD 9D"},
        "y5-s",
        better="y4-y5",
    ),
    "passed-by": Misstep(
        "pyramid", {"y1": "KS", "y2": "QD", "y3": "5C", "s": "#AD #KH 8H", "w": ""}, "s", better="y3-s"
    ),
}
