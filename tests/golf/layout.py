from games.render.layout import Layout, Lift

from .rules import RULES


class GolfLayout(Layout):
    def lifts(self, pile):
        return Lift.NOTHING if pile in ("s", "w") else Lift.TOP


LAYOUT = GolfLayout(RULES)
