"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_REST = {f"t{number}": "KS" for number in range(3, 11)}  # so that no other column is empty

EXAMPLES = {
    "deal": Dealt("spider-2"),
    "run": Example("spider-2", {"t1": "9H", "t2": "#QS 8S 7S"}, "t2-t1x2"),
    "mixed": Example("spider-2", {"t1": "9S", "t2": "8S 7H"}, "t2-t1x2"),
    "suit": Example("spider-1", {"h1": "", "t1": "#5S KS QS JS TS 9S 8S 7S", "t2": "6S 5S 4S 3S 2S AS"}, "t2-t1x6"),
}
MISSTEPS = {
    "dealt-too-soon": Misstep(
        "spider-1", {"s": "#4S " * 7 + "#JS #2S #KS", "t1": "#4S 9S", "t2": "#QS #3S 8S"}, "s", _REST, better="t2-t1"
    ),
    "column-filled": Misstep(
        "spider-1", {"t1": "", "t2": "#QS #3S 8S", "t3": "#4S 9S"}, "t2-t1", _REST, better="t2-t3"
    ),
    "run-spoilt": Misstep(
        "spider-2", {"t1": "#4S 9H", "t2": "#2H 9S", "t3": "#QS 8S 7S"}, "t3-t1x2", _REST, better="t3-t2x2"
    ),
    "left-face-down": Misstep(
        "spider-4", {"t1": "#4S 9C", "t2": "#QS #3S 8H", "t3": "#5S KS 8D"}, "t3-t1", _REST, better="t2-t1"
    ),
    "wrong-of-two": Misstep(
        "spider-4", {"t1": "#4S 9C", "t2": "8H", "t3": "#5S KS 8D"}, "t3-t1", _REST, better="t2-t1"
    ),
}
