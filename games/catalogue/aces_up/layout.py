"""Aces Up's table."""

from games.render.layout import Layout

from .rules import RULES

LAYOUT = Layout(RULES)
