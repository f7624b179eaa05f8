"""Why a hint is given, as claims about the cards. Each is made only where the engine bears it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.language import digits
from games.engine import STOCK, Card, Move, Position, legal_moves
from games.engine.card_moves import card_move, made_again
from games.engine.cards import face_down, is_down
from games.engine.piles import Role, role_of
from games.engine.tidying import until_a_card_is_seen

from .words import card_name


class Spot(NamedTuple):
    """A card, and where it lies when the hint is given. Two packs have several of a name."""

    card: Card
    pile: str
    height: int  # from 0


class Claim(NamedTuple):
    message: str  # a clause, not yet translated
    card: Spot | None = None
    other: Spot | None = None
    number: int = 0
    is_aim: bool = False  # it says what the move is for, and so follows a comma
    also_lit: tuple[Spot, ...] = ()

    def text(self) -> str:
        named = {name: card_name(spot.card) for name, spot in (("card", self.card), ("other", self.other)) if spot}
        return _(self.message) % (named | {"count": digits(self.number)})

    def spots(self) -> list[Spot]:
        return [spot for spot in (self.card, self.other, *self.also_lit) if spot]


def spot_at(position: Position, pile: str, depth: int = 1) -> Spot:
    return Spot(position[pile][-depth], pile, len(position[pile]) - depth)


class Later(NamedTuple):
    """A move of cards further along a hint's line."""

    before: Position
    move: Move
    card: Spot | None  # None if the player has not seen it
    onto: Spot | None
    is_next: bool  # only taps on the stock come between the hint's move and this


class Plan:
    """A hint's line, as far as the next card that it shows."""

    def __init__(self, position: Position, line: Sequence[Move], stock_seen: bool = False) -> None:
        self.position, self.move, self.stock_seen = position, line[0], stock_seen
        self.line = until_a_card_is_seen(position, line)
        self.positions = [position]
        for move in self.line:
            self.positions.append(position.variant.rules.apply(self.positions[-1], move))
        self.after = self.positions[1]

    def later(self) -> Iterator[Later]:
        made = [at for at, move in enumerate(self.line) if at and move != STOCK]
        for at in made:
            before, move = self.positions[at], self.line[at]
            onto = self._spot(at, move.target, 1) if card_move(before, move).onto else None
            yield Later(before, move, self._spot(at, move.source, move.size), onto, at == made[0])

    def prepared(self) -> list[Later]:
        """The later moves of other cards that could not be made without the first."""
        position, prepared, moved = self.position, [], spot_at(self.position, self.move.source, self.move.size)
        for later in self.later():
            if made := made_again(position, wanted := card_move(later.before, later.move)):
                position = made[1]
            elif later.card and later.card != moved:
                from_here = wanted._replace(move=Move(later.card.pile, later.move.target))
                prepared += [] if made_again(self.position, from_here) else [later]
        return prepared

    def movable(self) -> set[Spot]:
        """The cards that have a move already."""
        return {spot_at(self.position, source, size) for source, target, size in legal_moves(self.position) if target}

    def _spot(self, made: int, pile: str, depth: int) -> Spot | None:
        """Where a card lies now that will lie there after so many moves."""
        card, pile, height = spot_at(self.positions[made], pile, depth)
        for before, move in zip(self.positions[made - 1 :: -1], self.line[made - 1 :: -1], strict=True):
            if move.target == pile and role_of(pile) is Role.COLUMN and height >= len(before[pile]):
                pile, height = move.source, height - len(before[pile]) + len(before[move.source]) - move.size
        piles = self.position.piles
        if piles.get(pile, ())[height : height + 1] == (card,):
            return Spot(card, pile, height)
        if self.position.variant.pack.count(card) > 1:
            return None
        if self.stock_seen and self.position.variant.rules.stock_comes_round and face_down(card) in piles["s"]:
            return Spot(card, "s", piles["s"].index(face_down(card)))
        return next((Spot(card, pile, cards.index(card)) for pile, cards in piles.items() if card in cards), None)


def turns_up(position: Position, move: Move) -> bool:
    """Whether it comes off a face-down card in a column."""
    if move == STOCK or role_of(move.source) is not Role.COLUMN:
        return False
    return any(map(is_down, position[move.source][-move.size - 1 : -move.size]))


def empties_a_column(position: Position, move: Move) -> bool:
    """Whether it leaves one more empty than there was."""
    if move == STOCK or role_of(move.source) is not Role.COLUMN or len(position[move.source]) > move.size:
        return False
    return bool(position[move.target]) or role_of(move.target) is not Role.COLUMN
