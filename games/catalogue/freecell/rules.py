"""FreeCell's rules."""

from games.engine.cards import Card, Cards
from games.engine.columns import (
    ANY_CARD,
    NO_CARD,
    SUIT_HOME_PILES,
    ColumnRules,
    deal_rows,
    next_at_home,
    next_in_other_colour,
    numbered,
)
from games.engine.grades import Grading
from games.engine.piles import Role, numbered_piles, role_of
from games.engine.position import Position
from games.engine.variants import Variant

from .numbers import LAST_DEAL, numbered_deck

CELLS = numbered("c", 4)
COLUMNS = numbered("t", 8)


class FreeCell(ColumnRules):
    name = "freecell"
    piles = (
        *numbered_piles("c", Role.CELL, len(CELLS)),
        *SUIT_HOME_PILES,
        *numbered_piles("t", Role.COLUMN, len(COLUMNS)),
    )
    sources = (Role.COLUMN, Role.CELL)
    last_deal = LAST_DEAL
    deal_titles = ("microsoft", "ms", "windows", "free ?cell", "फ्र[िी]सेल")

    def numbered_deck(self, number: int) -> Cards:
        return numbered_deck(number)

    def grading(self, variant: Variant) -> Grading:
        return Grading("EEMEMEE")

    def deal(self, variant: Variant, deck: Cards) -> Position:
        return Position(variant, dict.fromkeys(self.layout, ()) | deal_rows(deck, [7] * 4 + [6] * 4, hidden=False))

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        if role_of(pile) is Role.HOME:
            return next_at_home(pile, top)
        if not top:
            return ANY_CARD
        return next_in_other_colour(top) if role_of(pile) is Role.COLUMN else NO_CARD

    def room(self, position: Position, target: str) -> int:
        cells = sum(not position[cell] for cell in CELLS)
        columns = sum(not position[column] for column in COLUMNS if column != target)
        return (cells + 1) << columns

    def collects_from(self, variant: Variant) -> tuple[Role, ...]:
        return self.sources


RULES = FreeCell()
