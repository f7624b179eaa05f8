"""The examples on the rules page."""

from games.render.examples import Dealt, Example

_FULL_COLUMNS = {f"t{number}": card for number, card in enumerate(["KS", "KH", "KD", "KC", "QS", "QC"], 3)}
_LONG_RUN = {"t1": "TS", "t2": "2D 9H 8C 7D"}

EXAMPLES = {
    "deal": Dealt("freecell"),
    "cell": Example("freecell", {"c1": "", "t1": "AS JD"}, "t1-c1"),
    "run": Example("freecell", _LONG_RUN, "t2-t1x3", _FULL_COLUMNS | {"c1": "3S", "c2": "4S"}),
    "room": Example("freecell", _LONG_RUN, "t2-t1x3", _FULL_COLUMNS | {"c1": "3S", "c2": "4S", "c3": "5S"}),
}
