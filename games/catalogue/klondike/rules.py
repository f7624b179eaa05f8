"""Klondike's rules."""

from games.engine.cards import KING, Card, Cards, as_stock, face_up, of_rank
from games.engine.columns import (
    NO_CARD,
    SUIT_HOME_PILES,
    ColumnRules,
    deal_rows,
    next_at_home,
    next_in_other_colour,
)
from games.engine.errors import Refusal, gettext_noop
from games.engine.grades import Grading
from games.engine.notation import STOCK, Move
from games.engine.piles import STOCK_PILE, WASTE_PILE, Role, numbered_piles, role_of
from games.engine.position import Position
from games.engine.variants import Variant

KINGS = of_rank(KING)


class Klondike(ColumnRules):
    name = "klondike"
    settings = (1, 3)  # cards turned by a tap
    piles = (STOCK_PILE, WASTE_PILE, *SUIT_HOME_PILES, *numbered_piles("t", Role.COLUMN, 7))
    sources = (Role.COLUMN, Role.WASTE, Role.HOME)
    stock_comes_round = True
    copied_share = 0.87
    wins_may_be_alike = True

    def grading(self, variant: Variant) -> Grading:
        return Grading("EEMEEME" if variant.setting == 1 else "MHEMMEH")

    def deal(self, variant: Variant, deck: Cards) -> Position:
        columns = deal_rows(deck, [1, 2, 3, 4, 5, 6, 7], hidden=True)
        return Position(variant, dict.fromkeys(self.layout, ()) | columns | {"s": as_stock(deck[28:])})

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        if role_of(pile) is Role.COLUMN:
            return next_in_other_colour(top) if top else KINGS
        return next_at_home(pile, top) if role_of(pile) is Role.HOME else NO_CARD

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

    def collects_from(self, variant: Variant) -> tuple[Role, ...]:
        """Turning three, a card taken from the waste changes which others come up."""
        return (Role.COLUMN, Role.WASTE) if variant.setting == 1 else (Role.COLUMN,)

    def finishing_move(self, position: Position) -> Move | None:
        return super().finishing_move(position) or (None if self.stock_refusal(position) else STOCK)


RULES = Klondike()
