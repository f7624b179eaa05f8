"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_FULL_COLUMNS = {f"t{number}": card for number, card in enumerate(["KS", "KH", "KD", "KC", "QS", "QC"], 3)}
_LONG_RUN = {"t1": "TS", "t2": "2D 9H 8C 7D"}

EXAMPLES = {
    "deal": Dealt("freecell"),
    "cell": Example("freecell", {"c1": "", "t1": "AS JD"}, "t1-c1"),
    "run": Example("freecell", _LONG_RUN, "t2-t1x3", _FULL_COLUMNS | {"c1": "3S", "c2": "4S"}),
    "room": Example("freecell", _LONG_RUN, "t2-t1x3", _FULL_COLUMNS | {"c1": "3S", "c2": "4S", "c3": "5S"}),
}
MISSTEPS = {
    "last-cell": Misstep(
        "freecell",
        {"c1": "5D", "c2": "TS", "c3": "3C", "c4": "", "t1": "AS 8H", "t2": "4D 9C"},
        "t1-c4",
        _FULL_COLUMNS,
        better="t1-t2",
    ),
    "cell-wasted": Misstep(
        "freecell", {"c1": "", "c2": "", "t1": "AS 9D", "t2": "TH 9H 6C"}, "t2-c1", _FULL_COLUMNS, better="t1-c1"
    ),
    "column-filled": Misstep(
        "freecell", {"t1": "", "t2": "AD 6S", "t3": "JC 7H"}, "t2-t1", _FULL_COLUMNS, better="t2-t3"
    ),
    "home-too-early": Misstep(
        "freecell", {"hH": "AH 2H 3H 4H", "t1": "9C 5H", "t2": "AC 4S"}, "t1-hH", _FULL_COLUMNS, better="t2-t1"
    ),
    "needed-card-covered": Misstep(
        "freecell", {"t1": "AD 9S", "t2": "TH 9C", "t3": "AS 8H"}, "t3-t1", _FULL_COLUMNS, better="t3-t2"
    ),
}
