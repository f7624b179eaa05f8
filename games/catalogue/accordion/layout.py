"""Accordion's table."""

from collections.abc import Sequence
from typing import ClassVar

from games.engine import Card, Move, Variant
from games.engine.piles import Role, role_of
from games.render.layout import Effect, Layout, Marks

from .rules import JUMPS, RULES


class AccordionLayout(Layout):
    board_marks: ClassVar[Marks] = {"jumps": " ".join(map(str, JUMPS))}

    def effect(self, pile: str) -> Effect:
        return Effect.CLOSE if role_of(pile) is Role.ROW else Effect.LAY

    def deals(self, variant: Variant) -> Sequence[str]:
        return ["row"]  # table.js makes a new pile at its end

    def card_marks(self, card: Card) -> Marks:
        return {"takes": " ".join(card.lower())}  # any card of this rank, or of this suit

    def open_marks(self, moves: Sequence[Move]) -> Marks:
        jumps = sorted(int(move.source[1:]) - int(move.target[1:]) for move in moves)
        return {"open": " ".join(map(str, jumps))}


LAYOUT = AccordionLayout(RULES)
