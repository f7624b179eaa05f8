"""The examples on the rules page."""

from games.render.examples import Dealt, Example, Misstep

_FIVE_PILES = {"p1": "KS", "p2": "4H", "p3": "9S", "p4": "JD", "p5": "4C"}


def _row(tops: str) -> dict[str, str]:
    return {f"p{place}": top for place, top in enumerate(tops.split(), 1)}


EXAMPLES = {
    "deal": Dealt("accordion"),
    "jump": Example("accordion", _FIVE_PILES, "p5-p2"),
    "two": Example("accordion", _FIVE_PILES, "p3-p1"),
}
MISSTEPS = {
    "jumped-too-soon": Misstep("accordion", _row("9C 7C 7S") | {"s": "#4C"}, "p2-p1", better="s p4-p1"),
    "dead-end": Misstep("accordion", _row("4C 4D 9D"), "p3-p2", better="p2-p1"),
    "stranded": Misstep("accordion", _row("4C JD 4D 9D"), "p4-p3", better="p3-p2"),
    "useful-card-buried": Misstep("accordion", _row("4D 7S 4H 4S"), "p4-p1", better="p4-p3"),
    "jump-closed": Misstep("accordion", _row("4C 7C 9S 9C"), "p4-p1", better="p2-p1"),
}
