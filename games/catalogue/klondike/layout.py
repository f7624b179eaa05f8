"""Klondike's table."""

from collections.abc import Sequence

from games.engine import Variant
from games.render.layout import ColumnLayout

from .rules import RULES


class KlondikeLayout(ColumnLayout):
    def deals(self, variant: Variant) -> Sequence[str]:
        return ["w"] * (variant.setting or 1)


LAYOUT = KlondikeLayout(RULES)
