"""Cards are their notation: `TH`, or `#TH` when face down."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
ACE, KING = 1, 13
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
_RANK_OF = {letter: number for number, letter in enumerate(RANKS, ACE)}


def rank(card: Card) -> int:
    return _RANK_OF[card[-2]]


def suit(card: Card) -> str:
    return card[-1]


def is_red(card: Card) -> bool:
    return card[-1] in "HD"


def is_down(card: Card) -> bool:
    return card[0] == "#"


def face_up(card: Card) -> Card:
    return card[-2:]


def face_down(card: Card) -> Card:
    return "#" + card[-2:]


def of_rank(number: int, suits: str = SUITS) -> frozenset[Card]:
    """The cards of one rank; none below the ace or above the king."""
    return frozenset(RANKS[number - 1] + each for each in suits) if ACE <= number <= KING else frozenset()


def as_stock(cards: Iterable[Card]) -> Cards:
    """Cards laid face down so that they are turned in the order given."""
    return tuple(map(face_down, cards))[::-1]


def uncovered(column: Cards) -> Cards:
    """A column with its top card face up."""
    return (*column[:-1], face_up(column[-1])) if column and is_down(column[-1]) else column
