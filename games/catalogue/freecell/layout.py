"""FreeCell's table."""

from games.render.layout import ColumnLayout

from .rules import RULES

LAYOUT = ColumnLayout(RULES)
