"""Spider's table."""

from typing import ClassVar

from games.render.layout import ColumnLayout, Marks

from .rules import RULES


class SpiderLayout(ColumnLayout):
    stock_marks: ClassVar[Marks] = {"needs-cards": ""}


LAYOUT = SpiderLayout(RULES)
