"""The kind of a mistake, and what it leads to. A game's own kinds are the `THEMES` of its `themes.py`."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine import Move, Position

_GENERAL = "better-move"


def theme_of(position: Position, move: Move, better: Sequence[Move]) -> str:
    """The stored name of the theme."""
    return _GENERAL


def theme_title(game: str, name: str) -> str:
    return _("A better move was there")


def theme_url(game: str, name: str) -> str:
    """Where the rules page explains it, if it does."""
    return ""


def harm_text(position: Position, move: Move, better: Sequence[Move]) -> str:
    """A sentence on what the move leads to, if there is one to say. It names only cards that are face up."""
    return ""
