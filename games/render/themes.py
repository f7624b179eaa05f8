"""The themes of mistakes in the player's language."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from common.language import digits
from games.engine import Move, Position
from games.engine.parts import part_of
from games.engine.themes import Theme, theme_and_harm, themes_of

from .examples import Misstep
from .words import card_name


class Explained(NamedTuple):
    """A theme as its rules page shows it."""

    name: str
    title: str
    about: str
    example: Misstep
    harm: str


def explained_themes(game: str) -> list[Explained]:
    examples = ((theme, part_of(game, "examples").MISSTEPS[theme.name]) for theme in themes_of(game))
    return [
        Explained(theme.name, _(theme.title), _(theme.about), example, harm_text(*example.mistake()))
        for theme, example in examples
    ]


def _named(game: str, name: str) -> Theme | None:
    return next((theme for theme in themes_of(game) if theme.name == name), None)


def theme_title(game: str, name: str) -> str:
    return _(theme.title) if (theme := _named(game, name)) else _("A better move was there")


def theme_url(game: str, name: str) -> str:
    """Where the rules page explains it, if it does. The query opens it, which an anchor does in few browsers."""
    return f"{reverse('rules', args=[game])}?theme={name}#{name}" if _named(game, name) else ""


def harm_text(position: Position, move: Move, better: Sequence[Move]) -> str:
    """A sentence on what the move leads to, if there is one to say. It names only cards that are face up."""
    harm = theme_and_harm(position, move, better)[1]
    named = {key: card_name(each) if isinstance(each, str) else digits(each) for key, each in harm.values.items()}
    return _(harm.message) % named if harm.message else ""
