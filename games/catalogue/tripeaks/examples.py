"""The examples on the rules page."""

from games.render.examples import Dealt, Example

_PEAK = {"y1": "2C"}  # so that no example is won

EXAMPLES = {
    "deal": Dealt("tripeaks"),
    "next": Example("tripeaks", {"y19": "8H", "w": "7C"}, "y19-w", _PEAK),
    "corner": Example("tripeaks", {"y19": "AS", "w": "KD"}, "y19-w", _PEAK),
    "same": Example("tripeaks", {"y19": "7H", "w": "7C"}, "y19-w", _PEAK),
}
