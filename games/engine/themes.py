"""The kind of a mistake, and what it leads to. A game's own kinds are the `THEMES` of its `themes.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .cards import Card
from .fork import Fork
from .notation import Move
from .parts import has_part, part_of
from .position import Position

GENERAL = "better-move"


class Harm:
    """A claim that holds: its sentence, if there is one to say, with the cards and counts that it names."""

    def __init__(self, message: str = "", **values: Card | int) -> None:
        self.message, self.values = message, values


@dataclass(frozen=True)
class Theme:
    """Its texts are not yet translated."""

    name: str  # stored with mistakes, so it never changes
    title: str  # true of every mistake of which the claim holds
    about: str  # for the rules page
    claim: Callable[[Fork], Harm | None]


def themes_of(game: str) -> Sequence[Theme]:
    return part_of(game, "themes").THEMES if has_part(game, "themes") else ()


def theme_and_harm(position: Position, move: Move, better: Sequence[Move]) -> tuple[str, Harm]:
    """A mistake gets the first theme whose claim holds."""
    if better and (themes := themes_of(position.variant.game)):
        fork = Fork(position, move, better)
        for theme in themes:
            if harm := theme.claim(fork):
                return theme.name, harm
    return GENERAL, Harm()


def theme_of(position: Position, move: Move, better: Sequence[Move]) -> str:
    """The stored name of the theme."""
    return theme_and_harm(position, move, better)[0]
