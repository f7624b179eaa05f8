"""Spider's rules."""

from functools import cache

from games.engine.cards import ACE, KING, PACK, SUITS, Card, Cards, as_stock, of_rank, rank, suit, uncovered
from games.engine.columns import ANY_CARD, NO_CARD, ColumnRules, deal_rows, numbered, with_row_from_stock
from games.engine.errors import Refusal, gettext_noop
from games.engine.grades import Grade, Grading
from games.engine.notation import STOCK, Move
from games.engine.piles import STOCK_PILE, Role, numbered_piles, role_of
from games.engine.position import Position
from games.engine.rules import Patience
from games.engine.variants import Variant

COLUMNS = numbered("t", 10)
HOMES = numbered("h", 8)
FOUR_SUIT_PATIENCE = Patience(hint=8.5, deal=6)  # the player is promised a hint in 10 s
GRADINGS = {
    1: Grading("EEEMEEE", (Grade.EASY, Grade.MEDIUM, Grade.HARD)),
    2: Grading("HMHHMHH", (Grade.MEDIUM, Grade.HARD, Grade.EXPERT), by_coach=True),
    4: Grading("HHHHHHH", (Grade.HARD, Grade.EXPERT), by_coach=True),
}


@cache
def _next_in_any_suit(top: Card) -> frozenset[Card]:
    return of_rank(rank(top) - 1)


@cache
def _next_in_suit(top: Card) -> frozenset[Card]:
    return of_rank(rank(top) - 1, suit(top))


def can_never_deal(position: Position) -> bool:
    """The stock has cards, but too few are left on the table to fill every column."""
    return bool(position["s"]) and sum(len(position[column]) for column in COLUMNS) < len(COLUMNS)


class Spider(ColumnRules):
    name = "spider"
    settings = (1, 2, 4)  # suits
    piles = (STOCK_PILE, *numbered_piles("h", Role.HOME, len(HOMES)), *numbered_piles("t", Role.COLUMN, len(COLUMNS)))
    sources = (Role.COLUMN,)
    copied_share = 0.87  # in one suit many moves look alike
    builds = gettext_noop("A card goes on any card one rank higher.")
    not_a_run = gettext_noop("Only a run in one suit moves together.")

    def pack(self, variant: Variant) -> Cards:
        suits = SUITS[: variant.setting]
        return tuple(card for card in PACK if suit(card) in suits) * (len(HOMES) // len(suits))

    def patience(self, variant: Variant) -> Patience:
        return FOUR_SUIT_PATIENCE if variant.setting == 4 else Patience()

    def grading(self, variant: Variant) -> Grading:
        return GRADINGS[variant.setting or 1]

    def deal(self, variant: Variant, deck: Cards) -> Position:
        columns = deal_rows(deck, [6] * 4 + [5] * 6, hidden=True)
        return Position(variant, dict.fromkeys(self.layout, ()) | columns | {"s": as_stock(deck[54:])})

    def takes(self, pile: str, top: Card | None) -> frozenset[Card]:
        if role_of(pile) is not Role.COLUMN:
            return NO_CARD
        return _next_in_any_suit(top) if top else ANY_CARD

    def run_takes(self, top: Card) -> frozenset[Card]:
        return _next_in_suit(top)

    def why_not_taken(self, target: str, onto: Cards) -> str:
        if role_of(target) is Role.HOME:
            return gettext_noop("A suit goes home by itself once it runs from king to ace.")
        return super().why_not_taken(target, onto)

    def stock_refusal(self, position: Position) -> Refusal | None:
        if not position["s"]:
            return Refusal(gettext_noop("The stock is empty."))
        empty = [column[1:] for column in COLUMNS if not position[column]]
        if not empty:
            return None
        if can_never_deal(position):
            message = gettext_noop("Column %(column)s must be filled before dealing, and too few cards are left.")
            return Refusal(message, column=empty[0])
        if len(empty) > 1:
            return Refusal(gettext_noop("Fill columns %(columns)s before dealing."), columns=", ".join(empty))
        return Refusal(gettext_noop("Fill column %(column)s before dealing."), column=empty[0])

    def plainly_lost(self, position: Position) -> str:
        if can_never_deal(position):
            return gettext_noop("Nothing helps any more: too few cards are left to fill the columns for a deal.")
        return ""

    def apply(self, position: Position, move: Move) -> Position:
        position = with_row_from_stock(position, COLUMNS) if move == STOCK else super().apply(position, move)
        for column in [pile for pile, cards in position.piles.items() if len(cards) >= KING]:
            while (cards := position[column]) and rank(cards[-1]) == ACE and self.run_size(position, column) == KING:
                home = next(home for home in HOMES if not position[home])
                position = position.changed({column: uncovered(cards[:-KING]), home: cards[-KING:][::-1]})
        return position

    def finishing_move(self, position: Position) -> Move | None:
        """The highest whole run that joins another in its suit."""
        if position["s"]:
            return None
        joins = [
            move
            for move in self.moves(position)
            if position[move.target]
            and move.size == self.run_size(position, move.source)
            and position[move.source][-move.size] in self.run_takes(position[move.target][-1])
        ]
        return max(
            joins,
            key=lambda move: (rank(position[move.target][-1]), self.run_size(position, move.target)),
            default=None,
        )


RULES = Spider()
