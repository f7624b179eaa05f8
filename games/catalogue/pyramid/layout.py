"""Pyramid's table."""

from collections.abc import Mapping, Sequence

from games.engine import Move, Position
from games.engine.piles import Role, role_of
from games.render.layout import Effect, Layout, Lift

from .rules import RULES


class PyramidLayout(Layout):
    def lifts(self, pile: str) -> Lift:
        return Lift.NOTHING if role_of(pile) is Role.HOME else Lift.TOP

    def effect(self, pile: str) -> Effect:
        return Effect.LAY if role_of(pile) is Role.HOME else Effect.PAIR

    def can_hold(self, position: Position, pile: str) -> bool:
        return pile in RULES.free_cards(position)

    def top_button(self, position: Position, pile: str, moves: Sequence[Move], held: str) -> str:
        """With no script, the first tap on a pair asks for the page again with that card held."""
        if pile not in self.pairing or RULES.is_covered(position.piles, pile):
            return ""
        if pile == held:
            return '<button form="ask" data-held aria-pressed="true"'
        move = next(filter(RULES.tap_makes, moves), None)
        if move or held:
            return f'<button name="actions" value="{move or Move(held, pile)}"'
        return f'<button form="ask" name="held" value="{pile}"'

    def lit(self, hint: Move) -> Mapping[str, int]:
        return {pile: 1 for pile in (hint.source, hint.target) if pile in self.pairing}


LAYOUT = PyramidLayout(RULES)
