"""What each game's `layout.py` may say about its table. Whatever follows from the rules is read from them."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from games.engine import Card, Move, Position, Variant
from games.engine.cards import PACK, RANKS, of_rank, suit
from games.engine.columns import ColumnRules
from games.engine.parts import part_of
from games.engine.piles import Role, role_of
from games.engine.rules import Rules

Marks = Mapping[str, str]  # `data-` attributes, for the game's own script and style


class Lift(StrEnum):
    """What can be picked up from a pile."""

    NOTHING = ""
    TOP = "top"
    RUN = "run"


class Effect(StrEnum):
    """What a move onto a pile does."""

    LAY = ""
    PAIR = "pair"  # both cards go home
    CLOSE = "close"  # the whole pile moves, and its row closes the gap


def listed(cards: Iterable[Card]) -> str:
    """A whole rank is named once. Lower case, so that a card's notation appears in a page only where it lies."""
    left = set(cards)
    if left == set(PACK):
        return "*"
    ranks = {letter: of_rank(number) for number, letter in enumerate(RANKS, 1) if of_rank(number) <= left}
    return " ".join([*ranks, *sorted(left.difference(*ranks.values()))]).lower()


class Layout:
    board_marks: ClassVar[Marks] = {}
    stock_marks: ClassVar[Marks] = {}

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def collect_marks(self, variant: Variant) -> Marks:
        """What the script needs to show Collect and Finish ahead of the server."""
        return {"collects": " ".join(self.rules.collects_from(variant)), "finishes": "yes" * self.rules.has_finish}

    def deal_marks(self, position: Position, deck: Sequence[Card]) -> Marks:
        """For the board, from where its face-up cards were dealt. The game's table.js keeps them in step."""
        return {}

    def clears(self) -> Sequence[Role]:
        """The roles of the piles that a win leaves empty. Where that is not the whole rule, table.js has `isWon`."""
        roles = [role for role, piles in self.rules.by_role.items() if piles and role is not Role.HOME]
        return [Role.PLACE] if Role.PLACE in roles else roles

    def lifts(self, pile: str) -> Lift:
        """A stock whose top card lifts shows that card, and has a button of its own for turning."""
        return Lift.NOTHING if role_of(pile) in (Role.STOCK, Role.HOME) else Lift.TOP

    def effect(self, pile: str) -> Effect:
        return Effect.LAY

    @cached_property
    def pairing(self) -> frozenset[str]:
        return frozenset(pile.name for pile in self.rules.piles if self.effect(pile.name) is Effect.PAIR)

    def deals(self, variant: Variant) -> Sequence[str]:
        """Where one turn of the stock lays its cards, in order."""
        return self.rules.by_role[Role.WASTE] or self.rules.by_role[Role.COLUMN]

    @cached_property
    def accepts(self) -> dict[str, str]:
        """For each pile, which of its top card's lists it goes by, or `same` for its own. Empty if it takes no more."""
        return {pile.name: self._accepts(pile.name) for pile in self.rules.piles}

    def _accepts(self, pile: str) -> str:
        taken = {self.rules.takes(pile, card) for card in PACK}
        if not any(taken):
            return ""
        if taken == {self.rules.takes(pile, None)}:
            return "same"
        return "home" if role_of(pile) is Role.HOME else "takes"

    def card_marks(self, card: Card) -> Marks:
        """What may follow a card: `takes` on the table, and `home` at home."""
        marks: dict[str, str] = {}
        for pile in self.rules.piles:
            if pile.suit in ("", suit(card)) and (name := self.accepts[pile.name]) in ("takes", "home"):
                marks.setdefault(name, listed(self.rules.takes(pile.name, card)))
        return marks

    def top_button(self, position: Position, pile: str, moves: Sequence[Move], held: str) -> str:
        """The start of the button of a top card that has these moves, if it is not the usual one, which taps it."""
        return ""

    def can_hold(self, position: Position, pile: str) -> bool:
        """Whether a page with no script may ask for the table again with this pile's top card `held`."""
        return False

    def lit(self, hint: Move) -> Mapping[str, int]:
        """How many top cards of each pile a hint lights."""
        return {hint.source: hint.size}

    def open_marks(self, moves: Sequence[Move]) -> Marks:
        """For a pile whose top card has these moves."""
        return {}

    def undimmed(self, position: Position, pile: str) -> int:
        """How many of a pile's top cards are drawn bright."""
        return len(position[pile])


class ColumnLayout(Layout):
    """For games in which runs move between columns."""

    rules: ColumnRules

    def collect_marks(self, variant: Variant) -> Marks:
        marks = {"builds": " ".join(self.rules.builders.values())} if self.rules.collects_from(variant) else {}
        return {**super().collect_marks(variant), **marks}

    def lifts(self, pile: str) -> Lift:
        if (role := role_of(pile)) not in self.rules.sources:
            return Lift.NOTHING
        return Lift.RUN if role is Role.COLUMN else Lift.TOP

    def card_marks(self, card: Card) -> Marks:
        marks, run = super().card_marks(card), listed(self.rules.run_takes(card))
        return marks if run == marks["takes"] else {**marks, "carries": run}


def layout_of(game: str) -> Layout:
    layout: Layout = part_of(game, "layout").LAYOUT
    return layout
