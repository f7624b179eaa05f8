"""The examples on the rules pages. The engine plays each one, so a page cannot disagree with the game."""

import random
from dataclasses import dataclass, field

from django.utils.safestring import SafeString, mark_safe

from .engine import VARIANTS, Play, Position, Refusal, deal, read_actions
from .engine.moves import rules_of
from .markup import picture
from .words import pile_name, reason_text


@dataclass(frozen=True)
class Drawn:
    name: str
    letter: str
    cards: SafeString


def _draw(position: Position, piles: list[str]) -> list[Drawn]:
    shown = [pile for pile in piles if pile in position.piles]
    return [Drawn(pile_name(pile), pile[0], mark_safe("".join(map(picture, position[pile])))) for pile in shown]


@dataclass(frozen=True)
class Example:
    """An action on a corner of a table. `others` are piles that matter but are not drawn."""

    variant: str
    piles: dict[str, str]
    action: str
    others: dict[str, str] = field(default_factory=dict)

    def play(self) -> Play:
        variant = VARIANTS[self.variant]
        piles = dict.fromkeys(rules_of(variant).layout, "") | self.piles | self.others
        return Play(Position(variant, {pile: tuple(cards.split()) for pile, cards in piles.items()}))

    def before(self) -> list[Drawn]:
        return _draw(self.play().position, list(self.piles))

    def outcome(self) -> dict[str, object]:
        play = self.play()
        try:
            play.act(*read_actions(self.action))
        except Refusal as refusal:
            return {"refusal": reason_text(refusal)}
        return {"after": _draw(play.position, list(self.piles))}


@dataclass(frozen=True)
class Dealt:
    """The columns, or the row, of a fresh deal."""

    variant: str

    def piles(self) -> list[Drawn]:
        variant = VARIANTS[self.variant]
        position = deal(variant, random.Random(1).sample(variant.pack, len(variant.pack)))
        return _draw(position, position.named("t") + position.named("p"))


_FULL_COLUMNS = {f"t{number}": card for number, card in enumerate(["KS", "KH", "KD", "KC", "QS", "QC"], 3)}
_LONG_RUN = {"t1": "TS", "t2": "2D 9H 8C 7D"}
_FIVE_PILES = {"p1": "KS", "p2": "4H", "p3": "9S", "p4": "JD", "p5": "4C"}

EXAMPLES: dict[str, dict[str, Example | Dealt]] = {
    "klondike": {
        "deal": Dealt("klondike-1"),
        "run": Example("klondike-1", {"t1": "9S", "t2": "#QD 8H 7C"}, "t2-t1x2"),
        "colour": Example("klondike-1", {"t1": "8D", "t2": "7H"}, "t2-t1"),
        "king": Example("klondike-1", {"t1": "", "t2": "#4C KH QS"}, "t2-t1x2"),
        "home": Example("klondike-1", {"hH": "AH", "t1": "3S 2H"}, "t1-hH"),
        "stock": Example("klondike-3", {"s": "#2C #9D #5S #JH", "w": ""}, "s"),
    },
    "spider": {
        "deal": Dealt("spider-2"),
        "run": Example("spider-2", {"t1": "9H", "t2": "#QS 8S 7S"}, "t2-t1x2"),
        "mixed": Example("spider-2", {"t1": "9S", "t2": "8S 7H"}, "t2-t1x2"),
        "suit": Example("spider-1", {"h1": "", "t1": "#5S KS QS JS TS 9S 8S 7S", "t2": "6S 5S 4S 3S 2S AS"}, "t2-t1x6"),
    },
    "freecell": {
        "deal": Dealt("freecell"),
        "cell": Example("freecell", {"c1": "", "t1": "AS JD"}, "t1-c1"),
        "run": Example("freecell", _LONG_RUN, "t2-t1x3", _FULL_COLUMNS | {"c1": "3S", "c2": "4S"}),
        "room": Example("freecell", _LONG_RUN, "t2-t1x3", _FULL_COLUMNS | {"c1": "3S", "c2": "4S", "c3": "5S"}),
    },
    "accordion": {
        "deal": Dealt("accordion"),
        "jump": Example("accordion", _FIVE_PILES, "p5-p2"),
        "two": Example("accordion", _FIVE_PILES, "p3-p1"),
    },
}
