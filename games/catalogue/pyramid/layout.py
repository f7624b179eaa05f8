"""Pyramid's table."""

from games.engine.piles import Role, role_of
from games.render.layout import Effect, Layout, Lift

from .rules import RULES


class PyramidLayout(Layout):
    def lifts(self, pile: str) -> Lift:
        return Lift.NOTHING if role_of(pile) is Role.HOME else Lift.TOP

    def effect(self, pile: str) -> Effect:
        return Effect.LAY if role_of(pile) is Role.HOME else Effect.PAIR


LAYOUT = PyramidLayout(RULES)
