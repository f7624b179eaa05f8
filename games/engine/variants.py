"""The seven variants: a game and its setting."""

import re
from dataclasses import dataclass

from .cards import PACK, Cards, suit
from .errors import Unreadable, excerpt, gettext_noop


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    game: str
    setting: int | None = None  # cards turned in Klondike, suits in Spider

    @property
    def pack(self) -> Cards:
        if self.game != "spider" or self.setting is None:
            return PACK
        return tuple(card for card in PACK if suit(card) in "SHDC"[: self.setting]) * (8 // self.setting)

    def __str__(self) -> str:
        return self.name


# Each game's first variant is its default.
GAMES: dict[str, tuple[Variant, ...]] = {
    "klondike": tuple(Variant(f"klondike-{turn}", "klondike", turn) for turn in (1, 3)),
    "spider": tuple(Variant(f"spider-{suits}", "spider", suits) for suits in (1, 2, 4)),
    "freecell": (Variant("freecell", "freecell"),),
    "accordion": (Variant("accordion", "accordion"),),
}
VARIANTS: dict[str, Variant] = {variant.name: variant for variants in GAMES.values() for variant in variants}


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
