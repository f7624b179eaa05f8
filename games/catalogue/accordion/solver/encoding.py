"""From the engine's positions to rows of top cards, and from jumps back to the engine's moves.

The search lays the whole stock out at the end of the row. That loses no win and adds none: dealing is allowed at any
time, and a pile at the right end changes no jump to its left.
"""

from collections.abc import Sequence

from games.catalogue.accordion.rules import JUMPS, row_of
from games.engine import STOCK, Move, Position
from games.engine.cards import SUITS, rank, suit

Jump = tuple[int, int]  # the card that jumps and the card that it covers


def encode(position: Position) -> list[int]:
    cards = [pile[-1] for pile in row_of(position)] + list(reversed(position["s"]))
    return [16 * SUITS.index(suit(card)) + rank(card) for card in cards]


def decode(position: Position, places: Sequence[tuple[int, int]]) -> list[Move]:
    """The line for jumps from place to place, played as a person would: from the left, dealing only when needed."""
    row, dealt = encode(position), len(row_of(position))
    jumps = _by_card(row.copy(), places)
    line = []
    while jumps:
        jump = _leftmost_that_can_go_first(row, jumps)
        jumps.remove(jump)
        source, target = map(row.index, jump)
        line += [STOCK] * (source + 1 - dealt) + [Move(f"p{source + 1}", f"p{target + 1}")]
        dealt = max(dealt, source + 1) - 1
        row[target] = row.pop(source)
    return line


def _by_card(row: list[int], places: Sequence[tuple[int, int]]) -> list[Jump]:
    jumps = []
    for source, target in places:
        jumps.append((row[source], row[target]))
        row[target] = row.pop(source)
    return jumps


def _leftmost_that_can_go_first(row: list[int], jumps: list[Jump]) -> Jump:
    from_the_left = sorted(jumps, key=lambda jump: row.index(jump[0]))
    return next(jump for jump in from_the_left if _playable(row.copy(), jump, jumps))


def _playable(row: list[int], first: Jump, jumps: list[Jump]) -> bool:
    """Whether all the jumps can still be made when one is taken out of turn."""
    for card, covered in (first, *(jump for jump in jumps if jump != first)):
        if card not in row or (source := row.index(card)) - (target := row.index(covered)) not in JUMPS:
            return False
        row[target] = row.pop(source)
    return True
