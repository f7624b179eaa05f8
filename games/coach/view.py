"""What a player can know of a position."""

import random
from dataclasses import dataclass
from functools import cached_property

from games.engine import Card, Position
from games.engine.unseen import unseen_slots


def _filled(position: Position, slots: list[tuple[str, int]], cards: list[Card]) -> Position:
    piles = {pile: list(position[pile]) for pile in {pile for pile, _ in slots}}
    for (pile, at), card in zip(slots, cards, strict=True):
        piles[pile][at] = card
    return position.changed({pile: tuple(cards) for pile, cards in piles.items()})


@dataclass(frozen=True)
class View:
    """A position whose unseen cards have been sorted, so that nothing in it tells where any of them lay."""

    position: Position

    @classmethod
    def of(cls, position: Position) -> "View":
        slots = unseen_slots(position)
        return cls(_filled(position, slots, sorted(position[pile][at] for pile, at in slots)))

    def dice(self) -> random.Random:
        """The same for the same view, so that choices made with it can be repeated."""
        return random.Random(str(sorted(self.position.written().items())))

    def guesses(self, count: int, dice: random.Random) -> list[Position]:
        """Positions that the player cannot tell from the real one."""
        return [self.with_unseen(cards) for cards in self.shuffles(count, dice)]

    @cached_property
    def slots(self) -> list[tuple[str, int]]:
        return unseen_slots(self.position)

    def shuffles(self, count: int, dice: random.Random) -> list[list[Card]]:
        """Of the unseen cards."""
        cards = [self.position[pile][at] for pile, at in self.slots]
        return [dice.sample(cards, len(cards)) for _ in range(count)]

    def with_unseen(self, cards: list[Card]) -> Position:
        return _filled(self.position, self.slots, cards)
