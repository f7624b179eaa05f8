"""From a position to the kernels' numbers, and from their steps back to moves."""

from collections.abc import Iterable, Sequence

import numpy as np

from games.engine import STOCK, Card, Move, Position
from games.engine.cards import Cards, face_up, is_down, rank, suit
from games.engine.columns import next_in_other_colour
from games.engine.moves import rules_of

from . import kernels
from .kernels import HOMEWARD, Numbers


def number_of(card: Card) -> int:
    above_ace = rank(card) - 1
    return 4 * above_ace + ("SCHD".index(suit(card)) ^ 2 * (above_ace % 2))


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << number_of(card) for card in cards)


def _runs(column: Cards) -> list[list[Card]]:
    """A column cut into the runs that will show on top of it in turn, lowest first."""
    runs: list[list[Card]] = []
    for card in column:
        if runs and not is_down(runs[-1][-1]) and face_up(card) in next_in_other_colour(runs[-1][-1]):
            runs[-1].append(card)
        else:
            runs.append([card])
    return runs


def encode(position: Position) -> tuple[Numbers, Numbers]:
    """The layout, and the position's row."""
    layout, row = np.zeros(kernels.LAYOUT_SIZE, np.int64), np.zeros(kernels.FIELDS, np.int64)
    stock = position["w"] + position["s"][::-1]
    layout[kernels.TURN] = position.variant.setting or 1
    layout[kernels.STOCK_CARDS], layout[kernels.STOCK_SIZE] = _bits(stock), len(stock)
    layout[kernels.STOCK_ORDER : kernels.STOCK_ORDER + len(stock)] = [number_of(card) for card in stock]
    for column in position.named("t"):
        foot, beneath = _bits(position[column][:1]), 0
        for run in _runs(position[column]):
            layout[kernels.HEADS] |= _bits(run[:1]) & ~(foot & kernels.KINGS)
            layout[kernels.BENEATH + number_of(run[0])] = beneath
            beneath = _bits(run)
        layout[kernels.FEET] |= foot
        row[kernels.SHOWING] |= beneath
    row[kernels.HOME] = _bits(card for home in position.named("h") for card in position[home])
    row[kernels.UNMOVED] = kernels.PACK & ~row[kernels.HOME] & ~row[kernels.SHOWING] | layout[kernels.HEADS]
    row[kernels.WASTE] = len(position["w"])
    row[kernels.MAY_LAY] = row[kernels.MAY_HOME] = kernels.PACK
    return layout, row


def decode(position: Position, steps: Sequence[int]) -> list[Move]:
    """The steps as moves, with the taps on the stock and the shifts between twins that they leave out."""
    rules, columns = rules_of(position.variant), position.named("t")
    card_of = {number_of(card): card for card in position.variant.pack}
    line: list[Move] = []

    def play(move: Move) -> None:
        nonlocal position
        line.append(move)
        position = rules.apply(position, move)

    def column_for(card: Card, later: Sequence[int]) -> str:
        """Of two twins, the one that stays longer, which may save a shift."""

        def stay(column: str) -> int:
            leaving = number_of(position[column][-1]) + HOMEWARD if position[column] else None
            return later.index(leaving) if leaving in later else len(later)

        tops = {column: position[column][-1] if position[column] else None for column in columns}
        return max((column for column, top in tops.items() if card in rules.takes(column, top)), key=stay)

    for done, step in enumerate(steps):
        card, later = card_of[step % HOMEWARD], steps[done:]
        source = next((pile for pile, cards in position.piles.items() if card in cards), "w")
        while source == "w" and position["w"][-1:] != (card,):
            play(STOCK)
        size = len(position[source]) - position[source].index(card)
        if step < HOMEWARD:
            play(Move(source, column_for(card, later), size))
            continue
        if size > 1:
            play(Move(source, column_for(position[source][1 - size], later), size - 1))
        play(Move(source, "h" + suit(card)))
    return line
