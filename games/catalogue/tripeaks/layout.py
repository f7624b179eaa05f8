"""TriPeaks' table."""

from games.engine.piles import Role, role_of
from games.render.layout import Layout, Lift

from .rules import RULES


class TriPeaksLayout(Layout):
    def lifts(self, pile: str) -> Lift:
        return Lift.TOP if role_of(pile) is Role.PLACE else Lift.NOTHING


LAYOUT = TriPeaksLayout(RULES)
