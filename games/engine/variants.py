"""The games that the catalogue has registered, and their variants: a game and its setting."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .cards import Cards
from .errors import Unreadable, excerpt, gettext_noop
from .piles import PILES

if TYPE_CHECKING:
    from .rules import Rules

LONGEST_NAME = 32  # of a variant, as it is stored


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    game: str
    setting: int | None = None  # the game's rules say what it counts

    @property
    def rules(self) -> "Rules":
        return RULES[self.game]

    @property
    def pack(self) -> Cards:
        return self.rules.pack(self)

    def __str__(self) -> str:
        return self.name


RULES: dict[str, "Rules"] = {}
GAMES: dict[str, tuple[Variant, ...]] = {}  # each game's first variant is its default
VARIANTS: dict[str, Variant] = {}


def register(rules: "Rules") -> None:
    game = rules.name
    for pile in rules.piles:
        if PILES.setdefault(pile.name, pile) != pile:
            raise ValueError(f"{game} has {pile}, but in another game that name is {PILES[pile.name]}")
    variants = tuple(Variant(f"{game}-{each}", game, each) for each in rules.settings) or (Variant(game, game),)
    if max(len(variant.name) for variant in variants) > LONGEST_NAME:
        raise ValueError(f"A variant of {game} has a name of over {LONGEST_NAME} characters")
    RULES[game], GAMES[game] = rules, variants
    VARIANTS.update({variant.name: variant for variant in GAMES[game]})


def read_variant(text: object) -> Variant:
    typed = re.sub(r"[\s_-]", "", str(text)).lower()
    for variant in VARIANTS.values():
        if variant.name.replace("-", "") == typed:
            return variant
    raise Unreadable(
        gettext_noop("There is no variant “%(text)s”. Choose from %(names)s."),
        text=excerpt(text),
        names=", ".join(VARIANTS),
    )
