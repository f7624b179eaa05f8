"""Pyramid's rules."""

from collections.abc import Iterator
from itertools import combinations

from games.engine.cards import KING, Card, Cards, as_stock, face_up, of_rank, rank, uncovered
from games.engine.errors import Refusal, gettext_noop
from games.engine.grades import Grading
from games.engine.notation import STOCK, Move
from games.engine.piles import HOME_PILE, STOCK_PILE, WASTE_PILE, Role, numbered_piles, role_of
from games.engine.position import Piles, Position
from games.engine.rules import Rules
from games.engine.variants import Variant

ROWS = 7
PLACE_PILES = numbered_piles("y", Role.PLACE, 28)
PLACES = tuple(place.name for place in PLACE_PILES)
# Row 1 is y1, row 2 is y2 and y3, and so on. The two cards that cover one lie a row's length further on.
COVERS = {
    f"y{number}": (f"y{number + row}", f"y{number + row + 1}")
    for row in range(1, ROWS)
    for number in range(row * (row - 1) // 2 + 1, row * (row + 1) // 2 + 1)
}


class Pyramid(Rules):
    name = "pyramid"
    piles = (STOCK_PILE, WASTE_PILE, HOME_PILE, *PLACE_PILES)
    covers = COVERS
    stock_comes_round = True
    copied_share = 0.85
    wins_are_alike = True

    def grading(self, variant: Variant) -> Grading:
        return Grading("MEHEMME")

    def deal(self, variant: Variant, deck: Cards) -> Position:
        places = {place: (card,) for place, card in zip(PLACES, deck, strict=False)}
        return Position(variant, {"s": uncovered(as_stock(deck[len(PLACES) :])), "w": (), "h": (), **places})

    def laid(self, pile: str, written: Piles) -> Cards:
        cards = super().laid(pile, written)
        return tuple(map(face_up, cards)) if role_of(pile) is Role.PLACE else uncovered(cards)

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        if pile == "h":
            return of_rank(KING)
        return of_rank(KING - rank(top)) if top else frozenset()

    def free_cards(self, position: Position) -> dict[str, Card]:
        piles = position.piles
        free = (pile for pile in (*PLACES, "s", "w") if piles[pile] and not self.is_covered(piles, pile))
        return {pile: piles[pile][-1] for pile in free}

    def moves(self, position: Position) -> Iterator[Move]:
        ranks = {pile: rank(card) for pile, card in self.free_cards(position).items()}
        yield from (Move(pile, "h") for pile in ranks if ranks[pile] == KING)
        yield from (Move(one, other) for one, other in combinations(ranks, 2) if ranks[one] + ranks[other] == KING)
        if position["s"] or position["w"]:
            yield STOCK

    def spellings(self, move: Move) -> tuple[Move, ...]:
        return (move,) if move.target in ("", "h") else (move, Move(move.target, move.source))

    def tap_makes(self, move: Move) -> bool:
        """Finding the pair is the game."""
        return move.target == "h"

    def check(self, position: Position, move: Move) -> None:
        if move == STOCK:
            if not (position["s"] or position["w"]):
                raise Refusal(gettext_noop("The stock and the waste are both empty."))
            return
        source, target, size = move
        self._check_free(position, source, size)
        if source == target:
            raise Refusal(gettext_noop("The card is there already."))
        if target == "h":
            if rank(position[source][-1]) != KING:
                raise Refusal(gettext_noop("Only a king goes home alone."))
            return
        self._check_free(position, target, 1)
        if position[source][-1] not in self.takes(target, position[target][-1]):
            raise Refusal(gettext_noop("A pair must add up to 13. An ace is 1, a jack 11 and a queen 12."))

    def _check_free(self, position: Position, pile: str, size: int) -> None:
        if pile == "h":
            raise Refusal(gettext_noop("Nothing comes back from home."))
        if not position[pile]:
            raise Refusal(gettext_noop("There is no card there."))
        if size > 1:
            raise Refusal(gettext_noop("Only the top card can be played."))
        if self.is_covered(position.piles, pile):
            raise Refusal(gettext_noop("That card is still covered."))

    def why_stuck(self, position: Position, source: str, size: int) -> None:
        self._check_free(position, source, size)
        raise Refusal(gettext_noop("Choose a free card that adds up to 13 with this one."))

    def apply(self, position: Position, move: Move) -> Position:
        stock, waste = position["s"], position["w"]
        if move == STOCK and stock:
            return position.changed({"s": uncovered(stock[:-1]), "w": (*waste, stock[-1])})
        if move == STOCK:
            return position.changed({"s": uncovered(as_stock(waste)), "w": ()})
        leaving = [pile for pile in (move.source, move.target) if pile != "h"]
        home = (*position["h"], *(position[pile][-1] for pile in leaving))
        return position.changed({pile: uncovered(position[pile][:-1]) for pile in leaving} | {"h": home})

    def is_won(self, position: Position) -> bool:
        return not any(position[place] for place in PLACES)

    def work_left(self, position: Position) -> int:
        return sum(len(position[place]) for place in PLACES)


RULES = Pyramid()
