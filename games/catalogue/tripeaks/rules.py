"""TriPeaks' rules."""

from collections.abc import Iterator
from functools import cache

from games.engine.cards import KING, Card, Cards, as_stock, face_down, face_up, of_rank, rank, uncovered
from games.engine.errors import Refusal, gettext_noop
from games.engine.notation import STOCK, Move
from games.engine.piles import STOCK_PILE, WASTE_PILE, Role, numbered_piles
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.variants import Variant

PLACE_PILES = numbered_piles("y", Role.PLACE, 28)
PLACES = tuple(place.name for place in PLACE_PILES)
_LEFT_COVERS = (4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28))  # of y1 to y18
COVERS = {place: (f"y{left}", f"y{left + 1}") for place, left in zip(PLACES, _LEFT_COVERS, strict=False)}


@cache
def neighbours(top: Card) -> frozenset[Card]:
    """One rank above or below. King and ace are neighbours."""
    return of_rank(rank(top) % KING + 1) | of_rank((rank(top) - 2) % KING + 1)


class TriPeaks(Rules):
    name = "tripeaks"
    piles = (STOCK_PILE, WASTE_PILE, *PLACE_PILES)
    covers = COVERS
    copied_share = None

    def deal(self, variant: Variant, deck: Cards) -> Position:
        dealt = zip(PLACES, deck, strict=False)
        places = {place: (face_down(card) if place in COVERS else card,) for place, card in dealt}
        first, *stock = deck[len(PLACES) :]
        return Position(variant, {"s": as_stock(stock), "w": (first,), **places})

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        return neighbours(top) if pile == "w" and top else frozenset()

    def _wanted(self, position: Position) -> frozenset[Card]:
        return self.takes("w", position["w"][-1] if position["w"] else None)

    def moves(self, position: Position) -> Iterator[Move]:
        wanted, piles = self._wanted(position), position.piles
        for place in PLACES:
            if piles[place] and piles[place][0] in wanted and not self.is_covered(piles, place):
                yield Move(place, "w")
        if position["s"]:
            yield STOCK

    def check(self, position: Position, move: Move) -> None:
        if move == STOCK:
            if not position["s"]:
                raise Refusal(gettext_noop("The stock is empty."))
            return
        source, target, size = move
        if source == "s":
            raise Refusal(gettext_noop("Stock cards cannot be moved. Tap the stock."))
        if source == "w":
            raise Refusal(gettext_noop("Nothing comes back from the waste."))
        if not position[source]:
            raise Refusal(gettext_noop("There is no card there."))
        if size > 1:
            raise Refusal(gettext_noop("Only the top card can be played."))
        if self.is_covered(position.piles, source):
            raise Refusal(gettext_noop("That card is still covered."))
        if target != "w":
            raise Refusal(gettext_noop("Cards go only onto the waste."))
        if position[source][0] not in self._wanted(position):
            raise Refusal(gettext_noop("The waste takes a card one rank above or below its top card."))

    def why_stuck(self, position: Position, source: str, size: int) -> None:
        self.check(position, Move(source, "w", size))

    def apply(self, position: Position, move: Move) -> Position:
        cards = position[move.source]
        piles = {**position.piles, move.source: cards[:-1], "w": (*position["w"], face_up(cards[-1]))}
        for place, covers in COVERS.items():
            if move.source in covers and not self.is_covered(piles, place):
                piles[place] = uncovered(piles[place])
        return Position(position.variant, piles)

    def is_won(self, position: Position) -> bool:
        return not any(position[place] for place in PLACES)

    def work_left(self, position: Position) -> int:
        return sum(len(position[place]) for place in PLACES)


RULES = TriPeaks()
