from games.engine.piles import Role
from games.render.layout import Layout, Lift

from .rules import RULES


class GolfLayout(Layout):
    def clears(self):
        return [Role.COLUMN]

    def lifts(self, pile):
        return Lift.NOTHING if pile in ("s", "w") else Lift.TOP


LAYOUT = GolfLayout(RULES)
