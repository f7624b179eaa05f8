"""What a pile is for. A name means the same in every game that has it, so notation can be read without a variant."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    STOCK = "stock"
    WASTE = "waste"
    HOME = "home"
    CELL = "cell"
    COLUMN = "column"
    ROW = "row"  # one of a row that closes up, so it is there only while it has cards
    PLACE = "place"  # holds one card, which other places may cover


class Pile(NamedTuple):
    name: str
    role: Role
    number: int | None = None  # among the piles of its role, from 1
    suit: str = ""  # of a home that takes only one


STOCK_PILE, WASTE_PILE, HOME_PILE = Pile("s", Role.STOCK), Pile("w", Role.WASTE), Pile("h", Role.HOME)
PILES: dict[str, Pile] = {}  # of all registered games


def numbered_piles(letter: str, role: Role, count: int) -> tuple[Pile, ...]:
    return tuple(Pile(f"{letter}{number}", role, number) for number in range(1, count + 1))


def role_of(pile: str) -> Role:
    return PILES[pile].role
