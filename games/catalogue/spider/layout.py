"""Spider's table."""

from typing import ClassVar

from games.engine import Position
from games.render.layout import ColumnLayout, Marks

from .rules import RULES


class SpiderLayout(ColumnLayout):
    stock_marks: ClassVar[Marks] = {"needs-cards": ""}

    def undimmed(self, position: Position, pile: str) -> int:
        return RULES.run_size(position, pile) or len(position[pile])


LAYOUT = SpiderLayout(RULES)
