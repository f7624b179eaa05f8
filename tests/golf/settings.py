"""The site's settings, with Golf registered first."""

from games.engine.variants import register

from .rules import RULES

register(RULES)

from solitaire_site.settings import *  # noqa: E402, F403
