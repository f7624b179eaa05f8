"""Moves named by their cards, so that a line can be followed on a table where some of them lie elsewhere."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cards import Card, face_down
from .errors import Refusal
from .notation import STOCK, Move
from .piles import Role, role_of
from .position import Position


class CardMove(NamedTuple):
    move: Move  # as it was made
    card: Card = ""  # none for the stock
    onto: Card = ""  # none for home, or for an empty pile


def card_move(position: Position, move: Move) -> CardMove:
    if move == STOCK:
        return CardMove(move)
    onto = position[move.target]
    top = onto[-1] if onto and role_of(move.target) is not Role.HOME else ""
    return CardMove(move, position[move.source][-move.size], top)


def card_moves(position: Position, line: Iterable[Move]) -> list[CardMove]:
    """Without the taps on a stock that comes round, which `made_again` puts back where they are needed."""
    rules, named = position.variant.rules, []
    for move in line:
        if move != STOCK or not rules.stock_comes_round:
            named.append(card_move(position, move))
        position = rules.apply(position, move)
    return named


def made_again(position: Position, wanted: CardMove) -> tuple[list[Move], Position] | None:
    """The taps that bring up its cards, the move, and where they lead. None if it cannot be made."""
    rules, taps = position.variant.rules, list[Move]()
    if rules.stock_comes_round:
        stock = position["s"] + position["w"]
        awaited = {card for card in (wanted.card, wanted.onto) if card in stock or face_down(card) in stock}
        while awaited.difference(position["s"][-1:], position["w"][-1:]):
            if len(taps) > len(stock) + 3:  # it has been round, however many cards a tap turns
                return None
            taps.append(STOCK)
            position = rules.apply(position, STOCK)
    for move in _ways(position, wanted):
        try:
            rules.check(position, move)
        except Refusal:
            continue
        return [*taps, move], rules.apply(position, move)
    return None


def _ways(position: Position, wanted: CardMove) -> Iterator[Move]:
    """The likest first. Any column that takes the card will do."""
    (was, card, onto), piles = wanted, position.piles
    if was == STOCK:
        yield STOCK
        return
    on_table = (pile for pile in piles if role_of(pile) is not Role.HOME)
    if card in piles.get(was.source, ()):
        source = was.source
    elif not (source := next((pile for pile in on_table if card in piles[pile]), "")):
        return
    size, role = piles[source][::-1].index(card) + 1, role_of(was.target)
    if role is Role.HOME or (was.target in piles and piles[was.target][-1:] == ((onto,) if onto else ())):
        yield Move(source, was.target, size)
        return
    if onto:
        yield from (Move(source, pile, size) for pile, cards in piles.items() if cards and cards[-1] == onto)
    if role in (Role.COLUMN, Role.CELL, Role.WASTE):
        yield from (Move(source, pile, size) for pile in position.having(role) if bool(piles[pile]) == bool(onto))
