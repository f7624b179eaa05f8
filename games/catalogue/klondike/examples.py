"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_REST = {"t3": "JS", "t4": "JC", "t5": "JH", "t6": "7D", "t7": "7H"}  # so that no other column is empty

EXAMPLES = {
    "deal": Dealt("klondike-1"),
    "run": Example("klondike-1", {"t1": "9S", "t2": "#QD 8H 7C"}, "t2-t1x2"),
    "colour": Example("klondike-1", {"t1": "8D", "t2": "7H"}, "t2-t1"),
    "king": Example("klondike-1", {"t1": "", "t2": "#4C KH QS"}, "t2-t1x2"),
    "home": Example("klondike-1", {"hH": "AH", "t1": "3S 2H"}, "t1-hH"),
    "stock": Example("klondike-3", {"s": "#2C #9D #5S #JH", "w": ""}, "s"),
}
MISSTEPS = {
    "wrong-king": Misstep("klondike-1", {"w": "KS", "t1": "", "t2": "#4C #9D KH"}, "w-t1", _REST, better="t2-t1"),
    "home-too-early": Misstep(
        "klondike-1", {"hH": "AH 2H 3H 4H", "t1": "6S 5H", "t2": "#JD #9C 4S"}, "t1-hH", _REST, better="t2-t1"
    ),
    "wrong-of-two": Misstep("klondike-1", {"w": "8D", "t1": "9S", "t2": "#QD #3C 8H"}, "w-t1", _REST, better="t2-t1"),
    "stock-too-soon": Misstep(
        "klondike-1", {"w": "3D", "hS": "AS 2S 3S", "t1": "#9C #QD 4S"}, "w-t1", _REST, better="t1-hS"
    ),
    "stock-forgotten": Misstep(
        "klondike-1", {"w": "3S", "hS": "AS 2S", "t1": "#2D #9C 4S", "t2": "3H"}, "t2-t1", _REST, better="w-hS t1-hS"
    ),
}
