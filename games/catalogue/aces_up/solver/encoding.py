"""From the engine's positions to numbered cards, and from a search's choices back to the engine's moves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.catalogue.aces_up.rules import COLUMNS, beaters
from games.engine import STOCK, Move, Position
from games.engine.cards import ACE, face_up, rank

from .board import DEAL, DEALT, HIGHER, HOME, LOWER, NONE, OVER, Numbers, Terms, beaters_of, forced_column, moved


class Encoded(NamedTuple):
    facts: Numbers
    stacked: int
    bases: int
    last_deal: int
    aces: int
    others: int


def encode(position: Position) -> Encoded:
    stock = position["s"][::-1]
    # Each card with its column and the deal that brings it, which is 0 if it is there already.
    cards = [
        (face_up(card), column, max(0, height + 1 - len(position[name])))
        for column, name in enumerate(COLUMNS)
        for height, card in enumerate(position[name] + stock[column :: len(COLUMNS)])
    ]
    numbers = {card: number for number, (card, _, _) in enumerate(cards)}
    everything, last_deal = (1 << len(cards)) - 1, max((deal for *_, deal in cards), default=0)
    facts = np.zeros((NONE + 1, DEALT + len(COLUMNS)), np.int64)
    facts[NONE, OVER:DEALT] = everything
    for number, (_, column, deal) in enumerate(cards):
        facts[deal:, DEALT + column] |= 1 << number
    for number, (card, column, deal) in enumerate(cards):
        higher = [numbers[other] for other in beaters(card) if other in numbers]
        facts[number, HIGHER] = sum(1 << other for other in higher)
        facts[higher, LOWER] |= 1 << number
        facts[number, OVER:DEALT] = facts[last_deal, DEALT:] & ~facts[deal, DEALT:]
        facts[number, OVER + column] = facts[last_deal, DEALT + column] & -(2 << number)
    bottoms = [numbers[face_up(position[name][0])] if position[name] else NONE for name in COLUMNS]
    aces = sum(1 << number for card, number in numbers.items() if rank(card) == ACE)
    stacked = everything - sum(1 << card for card in bottoms if card != NONE)
    bases = sum(card << 8 * column for column, card in enumerate(bottoms))
    return Encoded(facts, stacked, bases, last_deal, aces, everything - aces)


def decode(start: Encoded, terms: Terms, choices: Sequence[int]) -> tuple[list[Move], list[int]]:
    """The line with its forced moves put back, and for each move that only ghosts allow, those ghosts."""
    facts, stacked, bases = start.facts, start.stacked, start.bases
    line, ghosts, waiting = [], [], list(reversed(choices))
    while (column := forced_column(facts, terms, stacked, bases)) >= 0 or waiting:
        move = 8 * column + HOME if column >= 0 else waiting.pop()
        source, target = divmod(move, 8)
        if move == DEAL:
            line.append(STOCK)
        elif target == HOME:
            line.append(Move(COLUMNS[source], "h"))
            if not beaters_of(facts, terms._replace(ghosts=0), stacked, bases, source):
                ghosts.append(beaters_of(facts, terms, stacked, bases, source))
        else:
            line.append(Move(COLUMNS[source], COLUMNS[target]))
        stacked, bases = moved(facts, stacked, bases, move)
    return line, ghosts
