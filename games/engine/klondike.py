"""Klondike, turning one card or three."""

from .cards import KING, Card, Cards, as_stock, face_up, of_rank
from .columns import NO_CARD, SUIT_HOMES, ColumnRules, deal_rows, next_at_home, next_in_other_colour, numbered
from .errors import Refusal, gettext_noop
from .notation import STOCK, Move
from .position import Position
from .variants import Variant

KINGS = of_rank(KING)


class Klondike(ColumnRules):
    layout = ("s", "w", *SUIT_HOMES, *numbered("t", 7))
    sources = "twh"

    def deal(self, variant: Variant, deck: Cards) -> Position:
        columns = deal_rows(deck, [1, 2, 3, 4, 5, 6, 7], hidden=True)
        return Position(variant, dict.fromkeys(self.layout, ()) | columns | {"s": as_stock(deck[28:])})

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        if pile[0] == "t":
            return next_in_other_colour(top) if top else KINGS
        return next_at_home(pile, top) if pile[0] == "h" else NO_CARD

    def stock_refusal(self, position: Position) -> Refusal | None:
        if position["s"] or position["w"]:
            return None
        return Refusal(gettext_noop("The stock and the waste are both empty."))

    def apply(self, position: Position, move: Move) -> Position:
        if move != STOCK:
            return super().apply(position, move)
        stock, waste = position["s"], position["w"]
        if not stock:
            return position.changed({"s": as_stock(waste), "w": ()})
        turn = position.variant.setting or 1
        return position.changed({"s": stock[:-turn], "w": waste + tuple(map(face_up, reversed(stock[-turn:])))})

    def finishing_move(self, position: Position) -> Move | None:
        return super().finishing_move(position) or (None if self.stock_refusal(position) else STOCK)
