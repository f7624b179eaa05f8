"""Where every card lies."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from .cards import Cards
from .piles import Role
from .variants import Variant

Piles = Mapping[str, Cards]


@dataclass(frozen=True, slots=True)
class Position:
    """Every pile of a variant by name, empty ones too, bottom card first. A move makes a new position."""

    variant: Variant
    piles: Piles

    def __post_init__(self) -> None:
        object.__setattr__(self, "piles", MappingProxyType(dict(self.piles)))

    def __getitem__(self, pile: str) -> Cards:
        return self.piles[pile]

    def __hash__(self) -> int:
        return hash(frozenset(self.piles.items()))

    def named(self, letter: str) -> list[str]:
        """The piles whose names start with a letter. The site itself asks by role, with `having`."""
        return [pile for pile in self.piles if pile.startswith(letter)]

    def having(self, role: Role) -> list[str]:
        """The piles of one role, left to right."""
        return [pile for pile in self.variant.rules.by_role[role] if pile in self.piles]

    def changed(self, piles: Piles) -> "Position":
        """Without the constructor's second copy, which would be half the cost of a move."""
        changed = object.__new__(Position)
        object.__setattr__(changed, "variant", self.variant)
        object.__setattr__(changed, "piles", MappingProxyType(self.piles | piles))  # type: ignore[operator]
        return changed

    def written(self) -> dict[str, str]:
        """The position in notation."""
        return {pile: " ".join(cards) for pile, cards in self.piles.items() if cards}
