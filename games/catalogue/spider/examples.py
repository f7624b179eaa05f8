"""The examples on the rules page."""

from games.render.examples import Dealt, Example

EXAMPLES = {
    "deal": Dealt("spider-2"),
    "run": Example("spider-2", {"t1": "9H", "t2": "#QS 8S 7S"}, "t2-t1x2"),
    "mixed": Example("spider-2", {"t1": "9S", "t2": "8S 7H"}, "t2-t1x2"),
    "suit": Example("spider-1", {"h1": "", "t1": "#5S KS QS JS TS 9S 8S 7S", "t2": "6S 5S 4S 3S 2S AS"}, "t2-t1x6"),
}
