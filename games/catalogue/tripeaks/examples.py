"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_PEAK = {"y1": "2C"}  # so that no example is won

EXAMPLES = {
    "deal": Dealt("tripeaks"),
    "next": Example("tripeaks", {"y19": "8H", "w": "7C"}, "y19-w", _PEAK),
    "corner": Example("tripeaks", {"y19": "AS", "w": "KD"}, "y19-w", _PEAK),
    "same": Example("tripeaks", {"y19": "7H", "w": "7C"}, "y19-w", _PEAK),
}
MISSTEPS = {
    "turned-too-soon": Misstep(
        "tripeaks",
        {"y1": "#2C", "y4": "#KD", "y5": "#4H", "y10": "8H", "y11": "TD", "y12": "9S", "s": "#3D #QS", "w": "7C"},
        "s",
        better="y10-w y12-w y11-w",
    ),
    "chain-cut-short": Misstep(
        "tripeaks",
        {"y10": "#KD", "y11": "#4H", "y12": "#2S", "y19": "6D", "y20": "8H", "y21": "TD", "y22": "9S", "w": "7C"},
        "y19-w",
        better="y20-w y22-w y21-w",
    ),
    "fewer-turned-up": Misstep(
        "tripeaks",
        {"y1": "#2C", "y4": "#9D", "y5": "8S", "y10": "8H", "y11": "", "y12": "", "w": "7C"},
        "y5-w",
        better="y10-w",
    ),
    "wrong-of-two": Misstep(
        "tripeaks",
        {"y1": "8S", "y2": "", "y3": "#5D", "y4": "", "y5": "", "y8": "8H", "y9": "QS", "w": "7C"},
        "y1-w",
        better="y8-w",
    ),
    "played-too-soon": Misstep(
        "tripeaks", {"y1": "7D", "y2": "8H", "y3": "9S", "s": "#TS", "w": "7C"}, "y2-w", better="s"
    ),
}
