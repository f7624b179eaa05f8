"""Accordion's rules."""

from collections.abc import Iterator
from functools import cache

from games.engine.cards import PACK, Card, Cards, as_stock, face_up, rank, suit
from games.engine.errors import Refusal, gettext_noop
from games.engine.grades import Grade, Grading
from games.engine.notation import STOCK, Move
from games.engine.piles import STOCK_PILE, Role, numbered_piles
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.variants import Variant

JUMPS = (1, 3)
FIRST_ROW = 13


@cache
def matches(top: Card) -> frozenset[Card]:
    return frozenset(card for card in PACK if (rank(card) == rank(top)) != (suit(card) == suit(top)))


def row_of(position: Position) -> list[Cards]:
    return [position[pile] for pile in position.having(Role.ROW)]


def _laid_out(variant: Variant, row: list[Cards], stock: Cards) -> Position:
    return Position(variant, {"s": stock} | {f"p{place}": pile for place, pile in enumerate(row, 1)})


def _jumps(tops: Cards) -> list[tuple[int, int]]:
    return [
        (at, at - jump)
        for at, top in enumerate(tops)
        for jump in JUMPS
        if at >= jump and top in matches(tops[at - jump])
    ]


def _after(tops: Cards, source: int, target: int) -> Cards:
    return (*tops[:target], tops[source], *tops[target + 1 : source], *tops[source + 1 :])


def _outlook(tops: Cards) -> tuple[int, int, int]:
    """Jumps open after the best next one, jumps open now, and tops that still match some other."""
    jumps = _jumps(tops)
    later = max((1 + len(_jumps(_after(tops, *jump))) for jump in jumps), default=0)
    return later, len(jumps), sum(not matches(top).isdisjoint(tops) for top in tops)


class Accordion(Rules):
    name = "accordion"
    piles = (STOCK_PILE, *numbered_piles("p", Role.ROW, len(PACK)))
    winning_score = 1

    def grading(self, variant: Variant) -> Grading:
        return Grading("HHHHHHH", (Grade.HARD, Grade.EXPERT), par=3)  # four piles

    def deal(self, variant: Variant, deck: Cards) -> Position:
        return _laid_out(variant, [(card,) for card in deck[:FIRST_ROW]], as_stock(deck[FIRST_ROW:]))

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        return matches(top) if top and pile != "s" else frozenset()

    def moves(self, position: Position) -> Iterator[Move]:
        for source, target in _jumps(tuple(pile[-1] for pile in row_of(position))):
            yield Move(f"p{source + 1}", f"p{target + 1}")
        if position["s"]:
            yield STOCK

    def check(self, position: Position, move: Move) -> None:
        if move == STOCK:
            if not position["s"]:
                raise Refusal(gettext_noop("The stock is empty."))
            return
        self._check_pick_up(move.source, move.size)
        if move.target == "s" or int(move.source[1:]) - int(move.target[1:]) not in JUMPS:
            raise Refusal(gettext_noop("A pile jumps one or three places to its left."))
        if position[move.source][-1] not in matches(position[move.target][-1]):
            raise Refusal(gettext_noop("The two top cards must share suit or rank."))

    def _check_pick_up(self, source: str, size: int) -> None:
        if source == "s":
            raise Refusal(gettext_noop("Stock cards cannot be moved. Tap the stock."))
        if size > 1:
            raise Refusal(gettext_noop("A pile always moves whole."))

    def why_stuck(self, position: Position, source: str, size: int) -> None:
        self._check_pick_up(source, size)
        raise Refusal(gettext_noop("No pile one or three places to the left shares its suit or rank."))

    def apply(self, position: Position, move: Move) -> Position:
        row, stock = row_of(position), position["s"]
        if move == STOCK:
            return _laid_out(position.variant, [*row, (face_up(stock[-1]),)], stock[:-1])
        jumping = row.pop(int(move.source[1:]) - 1)
        row[int(move.target[1:]) - 1] += jumping
        return _laid_out(position.variant, row, stock)

    def is_won(self, position: Position) -> bool:
        return not position["s"] and "p2" not in position.piles

    def work_left(self, position: Position) -> int:
        """Jumps to make."""
        return len(position.having(Role.ROW)) + len(position["s"]) - 1

    def score(self, position: Position) -> int | None:
        return None if position["s"] else len(position.having(Role.ROW))

    def tap_order(self, position: Position, move: Move) -> tuple[int, ...]:
        tops = tuple(pile[-1] for pile in row_of(position))
        return tuple(-count for count in _outlook(_after(tops, int(move.source[1:]) - 1, int(move.target[1:]) - 1)))


RULES = Accordion()
