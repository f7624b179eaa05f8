"""The examples on the rules page."""

from games.render.examples import Dealt, Example

_FIVE_PILES = {"p1": "KS", "p2": "4H", "p3": "9S", "p4": "JD", "p5": "4C"}

EXAMPLES = {
    "deal": Dealt("accordion"),
    "jump": Example("accordion", _FIVE_PILES, "p5-p2"),
    "two": Example("accordion", _FIVE_PILES, "p3-p1"),
}
