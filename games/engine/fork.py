"""A move that was played and a better line, side by side, as the player could see them."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Card, face_up, is_down
from .moves import make_move
from .notation import STOCK, Move
from .piles import Role, role_of
from .position import Position
from .unseen import unseen_slots

# Stands for every unseen card. The rules can read its rank, but no pile takes its suit.
_BLANK = "#K?"


class Step(NamedTuple):
    """A move between two positions. An unseen card that it turns up or deals stays face down, and counts in `shows`."""

    before: Position
    move: Move
    after: Position
    shows: int

    @property
    def is_tap(self) -> bool:
        return self.move == STOCK

    @property
    def card(self) -> Card:
        """The card that is picked up; none for a tap on the stock."""
        return "" if self.is_tap else self.before[self.move.source][-self.move.size]

    @property
    def onto(self) -> Card:
        """The card that it is laid on, if any."""
        return "".join(self.before.piles.get(self.move.target, ())[-1:])

    @property
    def under(self) -> Card:
        """The card that it lay on, if any."""
        return "" if self.is_tap else "".join(self.before[self.move.source][: -self.move.size][-1:])

    @property
    def fills_column(self) -> bool:
        return self.reaches(Role.COLUMN) and not self.onto

    @property
    def turns_up(self) -> bool:
        """Whether it takes a run off a column's face-down card."""
        return self.leaves(Role.COLUMN) and self.under == _BLANK

    def leaves(self, role: Role) -> bool:
        return not self.is_tap and role_of(self.move.source) is role

    def reaches(self, role: Role) -> bool:
        return not self.is_tap and role_of(self.move.target) is role


class Fork:
    """Unseen cards are blanked at the start, so that nothing worked out from it can depend on them.

    A stock that comes round is kept, since the better line may play from it. Only cards `in_sight` may be named.
    """

    def __init__(self, position: Position, move: Move, better: Sequence[Move]) -> None:
        piles = {pile: list(cards) for pile, cards in position.piles.items()}
        for pile, at in unseen_slots(position):
            piles[pile][at] = _BLANK
        self.position = Position(position.variant, {pile: tuple(cards) for pile, cards in piles.items()})
        self.in_sight = {card for cards in position.piles.values() for card in cards if not is_down(card)}
        self.played = _step(self.position, move)
        self.better = [_step(self.position, better[0])]
        for each in better[1:]:
            if self.better[-1].shows:
                break
            self.better.append(_step(self.better[-1].after, each))


def _step(before: Position, move: Move) -> Step:
    after, turned = make_move(before, move), face_up(_BLANK)
    shown = {pile: cards for pile, cards in after.piles.items() if turned in cards}
    hidden = {pile: tuple(_BLANK if card == turned else card for card in cards) for pile, cards in shown.items()}
    return Step(before, move, after.changed(hidden), sum(cards.count(turned) for cards in shown.values()))


def empty_piles(position: Position, role: Role) -> int:
    return sum(not position[pile] for pile in position.having(role))
