"""FreeCell."""

from .cards import Card, Cards
from .columns import ANY_CARD, NO_CARD, SUIT_HOMES, ColumnRules, deal_rows, next_at_home, next_in_other_colour, numbered
from .errors import Refusal, gettext_noop
from .position import Position
from .variants import Variant

CELLS = numbered("c", 4)
COLUMNS = numbered("t", 8)


class FreeCell(ColumnRules):
    layout = (*CELLS, *SUIT_HOMES, *COLUMNS)
    sources = "tc"

    def deal(self, variant: Variant, deck: Cards) -> Position:
        return Position(variant, dict.fromkeys(self.layout, ()) | deal_rows(deck, [7] * 4 + [6] * 4, hidden=False))

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        if pile[0] == "h":
            return next_at_home(pile, top)
        if not top:
            return ANY_CARD
        return next_in_other_colour(top) if pile[0] == "t" else NO_CARD

    def room(self, position: Position, target: str) -> int:
        cells = sum(not position[cell] for cell in CELLS)
        columns = sum(not position[column] for column in COLUMNS if column != target)
        return (cells + 1) << columns

    def stock_refusal(self, position: Position) -> Refusal | None:
        return Refusal(gettext_noop("FreeCell has no stock."))
