"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_STOCK = {"s": "#2H #7D #TC #4S"}

EXAMPLES = {
    "deal": Dealt("aces-up"),
    "home": Example("aces-up", {"t1": "5H", "t2": "JH", "h": ""}, "t1-h"),
    "covered": Example("aces-up", {"t1": "5H", "t2": "JH 3C"}, "t1-h"),
    "gap": Example("aces-up", {"t1": "", "t2": "6D AS"}, "t2-t1"),
}
MISSTEPS = {
    "dealt-too-soon": Misstep("aces-up", {"t1": "5H", "t2": "JH", "t3": "9C", "t4": "KD"}, "s", _STOCK, better="t1-h"),
    "column-unused": Misstep(
        "aces-up", {"t1": "", "t2": "6D AS", "t3": "9C", "t4": "KD"}, "s", _STOCK, better="t2-t1 t2-h"
    ),
    "column-filled": Misstep(
        "aces-up", {"t1": "", "t2": "6D AS 5H", "t3": "QC JH", "t4": "KD"}, "t3-t1", _STOCK, better="t2-h t2-t1 t2-h"
    ),
    "ace-in-the-way": Misstep(
        "aces-up", {"t1": "", "t2": "6D 4C AS", "t3": "QH 9C", "t4": "KD"}, "t3-t1", _STOCK, better="t2-t1 t2-h t2-h"
    ),
    "wrong-card": Misstep(
        "aces-up", {"t1": "", "t2": "6D TS", "t3": "QH 9C", "t4": "KD"}, "t3-t1", _STOCK, better="t2-t1 t2-h"
    ),
}
