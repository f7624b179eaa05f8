"""The examples on the rules page."""

from games.render.examples import Dealt, Example

EXAMPLES = {
    "deal": Dealt("klondike-1"),
    "run": Example("klondike-1", {"t1": "9S", "t2": "#QD 8H 7C"}, "t2-t1x2"),
    "colour": Example("klondike-1", {"t1": "8D", "t2": "7H"}, "t2-t1"),
    "king": Example("klondike-1", {"t1": "", "t2": "#4C KH QS"}, "t2-t1x2"),
    "home": Example("klondike-1", {"hH": "AH", "t1": "3S 2H"}, "t1-hH"),
    "stock": Example("klondike-3", {"s": "#2C #9D #5S #JH", "w": ""}, "s"),
}
