"""What each game's rules must answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from .cards import Card, Cards
from .notation import Move
from .position import Position
from .variants import Variant


class Rules(ABC):
    layout: tuple[str, ...]  # the piles that are always there

    @abstractmethod
    def deal(self, variant: Variant, deck: Cards) -> Position: ...

    @abstractmethod
    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        """The cards that may be laid on this top card, or on the pile when it is empty."""

    @abstractmethod
    def moves(self, position: Position) -> Iterator[Move]:
        """Every legal move of a game that is not won."""

    @abstractmethod
    def check(self, position: Position, move: Move) -> None:
        """Raise a Refusal unless the move is legal. Its piles exist."""

    @abstractmethod
    def apply(self, position: Position, move: Move) -> Position:
        """The position after a legal move and all that follows from it."""

    @abstractmethod
    def is_won(self, position: Position) -> bool: ...

    @abstractmethod
    def tap_order(self, position: Position, move: Move) -> tuple[int, ...]:
        """Sorts the moves of one card, the one that a tap makes first."""

    @abstractmethod
    def why_stuck(self, position: Position, source: str, size: int) -> None:
        """Raise a Refusal if there is more to say about a tapped card than that nothing takes it."""

    def finishing_move(self, position: Position) -> Move | None:
        """The next move that needs no choice."""
        return None
