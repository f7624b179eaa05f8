"""TriPeaks' table."""

from collections.abc import Sequence

from common.language import digits
from games.engine import Card, Position
from games.engine.piles import Role, role_of
from games.render.layout import Layout, Lift, Marks

from .chains import chains_of
from .rules import RULES


class TriPeaksLayout(Layout):
    def lifts(self, pile: str) -> Lift:
        return Lift.TOP if role_of(pile) is Role.PLACE else Lift.NOTHING

    def deal_marks(self, position: Position, deck: Sequence[Card]) -> Marks:
        chains = chains_of(position, deck)
        shown = f"×{digits(chains[-1])}" if chains[-1] > 1 else ""
        return {"chain": str(chains[-1]), "best": str(max(chains)), "shown": shown}


LAYOUT = TriPeaksLayout(RULES)
