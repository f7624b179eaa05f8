"""Aces Up's rules."""

from collections.abc import Iterator
from functools import cache

from games.engine.cards import ACE, KING, PACK, Card, Cards, as_stock, rank, suit, uncovered
from games.engine.columns import with_row_from_stock
from games.engine.errors import Refusal, gettext_noop
from games.engine.grades import Grading
from games.engine.notation import STOCK, Move
from games.engine.piles import HOME_PILE, STOCK_PILE, Role, numbered_piles
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.variants import Variant

COLUMN_PILES = numbered_piles("t", Role.COLUMN, 4)
COLUMNS = tuple(column.name for column in COLUMN_PILES)


def height(card: Card) -> int:
    """Aces are high."""
    return KING + 1 if rank(card) == ACE else rank(card)


@cache
def beaters(card: Card) -> frozenset[Card]:
    return frozenset(other for other in PACK if suit(other) == suit(card) and height(other) > height(card))


def tops_of(position: Position) -> dict[str, Card]:
    return {column: position[column][-1] for column in COLUMNS if position[column]}


class AcesUp(Rules):
    name = "aces-up"
    piles = (STOCK_PILE, HOME_PILE, *COLUMN_PILES)
    winning_score = 4
    copied_share = None

    def grading(self, variant: Variant) -> Grading:
        return Grading("HMEMEHM")

    def deal(self, variant: Variant, deck: Cards) -> Position:
        columns = {column: (card,) for column, card in zip(COLUMNS, deck, strict=False)}
        return Position(variant, {"s": as_stock(deck[len(COLUMNS) :]), "h": (), **columns})

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        """What home takes depends on the other columns, so `moves` says."""
        return frozenset(PACK if pile in COLUMNS and top is None else ())

    def moves(self, position: Position) -> Iterator[Move]:
        tops = tops_of(position)
        for source, top in tops.items():
            if not beaters(top).isdisjoint(tops.values()):
                yield Move(source, "h")
            yield from (Move(source, target) for target in COLUMNS if target not in tops)
        if position["s"]:
            yield STOCK

    def check(self, position: Position, move: Move) -> None:
        if move == STOCK:
            if not position["s"]:
                raise Refusal(gettext_noop("The stock is empty."))
            return
        source, target, size = move
        self._check_pick_up(position, source, size)
        if source == target:
            raise Refusal(gettext_noop("The card is there already."))
        if target == "h":
            if beaters(position[source][-1]).isdisjoint(tops_of(position).values()):
                raise Refusal(gettext_noop("A card goes home only while a higher card of its suit is on top too."))
        elif target == "s" or position[target]:
            raise Refusal(gettext_noop("A card moves only to an empty column."))

    def _check_pick_up(self, position: Position, source: str, size: int) -> None:
        if source == "s":
            raise Refusal(gettext_noop("Stock cards cannot be moved. Tap the stock."))
        if source == "h":
            raise Refusal(gettext_noop("Nothing comes back from home."))
        if not position[source]:
            raise Refusal(gettext_noop("There is no card there."))
        if size > 1:
            raise Refusal(gettext_noop("Only the top card can be played."))

    def why_stuck(self, position: Position, source: str, size: int) -> None:
        self._check_pick_up(position, source, size)
        raise Refusal(gettext_noop("No higher card of its suit is on top, and no column is empty."))

    def apply(self, position: Position, move: Move) -> Position:
        if move == STOCK:
            return with_row_from_stock(position, COLUMNS)
        cards = position[move.source]
        return position.changed({move.source: uncovered(cards[:-1]), move.target: (*position[move.target], cards[-1])})

    def is_won(self, position: Position) -> bool:
        if self.score(position) != self.winning_score:
            return False
        return all(rank(card) == ACE for column in COLUMNS for card in position[column])

    def work_left(self, position: Position) -> int:
        """Cards to send home."""
        return sum(rank(card) != ACE for pile in ("s", *COLUMNS) for card in position[pile])

    def score(self, position: Position) -> int | None:
        return None if position["s"] else sum(len(position[column]) for column in COLUMNS)


RULES = AcesUp()
