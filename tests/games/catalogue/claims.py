"""What each theme's title and sentence say, worked out from the real cards with nothing but the engine's moves."""

from dataclasses import dataclass
from itertools import takewhile

from games.engine import STOCK, Move, Position, legal_moves, make_move
from games.engine.cards import face_up, is_down, is_red, rank, suit
from games.engine.moves import after_moves
from games.engine.piles import Role, role_of


@dataclass
class Way:
    """A move on the real cards."""

    before: Position
    move: Move

    def __post_init__(self):
        self.after, self.tap = make_move(self.before, self.move), self.move == STOCK
        source, target = ((), ()) if self.tap else (self.before[self.move.source], self.before[self.move.target])
        self.card = source[-self.move.size] if source else None
        self.under = source[-self.move.size - 1] if len(source) > self.move.size else None
        self.onto = target[-1] if target else None
        self.start, self.end = (None, None) if self.tap else map(role_of, self.move[:2])
        self.cards = {self.card, self.onto}


def ways(position):
    return [Way(position, move) for move in legal_moves(position)]


def empty(position, role=Role.COLUMN):
    return sum(not position[pile] for pile in position.having(role))


def cards_in(position, *roles):
    return [card for role in roles for pile in position.having(role) for card in position[pile]]


def tops(position, role):
    return [position[pile][-1] for pile in position.having(role) if position[pile]]


def turned_up(way):
    before, after = (sum(map(is_down, cards_in(each, Role.COLUMN, Role.PLACE))) for each in (way.before, way.after))
    return before - after


def builds_on(card, other):
    return rank(card) + 1 == rank(other) and is_red(card) != is_red(other)


def lies_on(position, card, other):
    return any(position[column][-2:] == (other, card) for column in position.having(Role.COLUMN))


def coming_up(position):
    met, cards = set(), set()
    while position not in met and STOCK in legal_moves(position):
        met.add(position)
        cards.update(position["w"][-1:])
        position = make_move(position, STOCK)
    return cards


def longest_run(position):
    full = next(column for column in position.having(Role.COLUMN) if position[column])
    return position.variant.rules.room(position, full)


def chain(way, sight):
    following = [each for each in ways(way.after) if each.card in sight]
    return 1 + max((chain(each, sight) for each in following), default=0)


def beneath(position, place):
    covered = {other for other, covers in position.variant.rules.covers.items() if place in covers}
    return covered.union(*(beneath(position, other) for other in covered))


def place_of(position, card):
    return next((place for place in position.having(Role.PLACE) if position[place] == (card,)), None)


def partners(position, *cards):
    """Those that lie neither over nor under one of the cards, and make 13 with it."""
    left = [face_up(card) for card in cards_in(position, Role.PLACE, Role.STOCK, Role.WASTE)]
    return {
        other
        for card in cards
        for other in left
        if rank(card) + rank(other) == 13
        and place_of(position, other) not in beneath(position, place_of(position, card))
        and place_of(position, card) not in beneath(position, place_of(position, other))
    }


def can_ever_go(position, card):
    """Even if partners were never used up."""
    rules, spare = position.variant.rules, set(map(face_up, cards_in(position, Role.STOCK, Role.WASTE)))
    while True:
        free = {place: top for place, top in rules.free_cards(position).items() if role_of(place) is Role.PLACE}
        spare |= set(free.values())
        going = [place for place, top in free.items() if rank(top) == 13 or spare & rules.takes(place, top)]
        if not going:
            return not place_of(position, card)
        position = position.changed(dict.fromkeys(going, ()))


class Case:
    def __init__(self, position, move, better):
        self.position, self.played = position, Way(position, move)
        self.after = self.played.after
        self.better = [Way(after_moves(position, better[:at]), each) for at, each in enumerate(better)]
        self.first, self.last = self.better[0], self.better[-1]
        self.first_card = next((way for way in self.better if not way.tap), None)
        self.sight = {card for cards in position.piles.values() for card in cards if not is_down(card)}

    def better_has(self, **facts):
        return any(all(getattr(way, name) == fact for name, fact in facts.items()) for way in self.better)

    def uses_column(self):
        return self.played.end is Role.COLUMN and empty(self.after) == empty(self.position) - 1

    def takes_last_column(self):
        return self.played.end is Role.COLUMN and not self.played.onto and not empty(self.after)

    def takes_cell(self):
        return empty(self.after, Role.CELL) == empty(self.position, Role.CELL) - 1

    def takes_last_cell(self):
        return self.takes_cell() and not empty(self.after, Role.CELL)

    def covers(self, card):
        return self.played.onto == card and self.played.end in (Role.COLUMN, Role.ROW)

    def has_choice(self):
        """The better line does something else with one of its cards, or plays another to its pile."""
        played = self.played
        others = [way for way in self.better if (way.move, way.cards) != (played.move, played.cards) and not way.tap]
        return not played.tap and any(way.cards & played.cards - {None} for way in others)

    def splits(self):
        card, under = self.played.card, self.played.under
        return bool(under) and not is_down(under) and (suit(under), rank(under)) == (suit(card), rank(card) + 1)

    def taps_before_waste(self):
        return len(list(takewhile(lambda way: way.start is not Role.WASTE, self.better)))


TITLES = {
    "Sent home too early": lambda it: it.played.end is Role.HOME and it.first.move != it.played.move,
    "The wrong one of two": Case.has_choice,
    "A column filled too soon": lambda it: it.uses_column() and empty(it.first.after) >= empty(it.position),
    "A card left face down": lambda it: turned_up(it.played) < sum(map(turned_up, it.better)),
    "The wrong king": lambda it: it.takes_last_column() and any(way.card and rank(way.card) == 13 for way in it.better),
    "Taken from the stock too soon": lambda it: it.played.start is Role.WASTE and it.first.start is not Role.WASTE,
    "Moved before using the stock": lambda it: it.played.start is Role.COLUMN and it.first_card.start is Role.WASTE,
    "The last cell": Case.takes_last_cell,
    "A cell wasted": Case.takes_cell,
    "A needed card covered": lambda it: it.played.onto and it.covers(it.played.onto),
    "Dealt with a move still to make": lambda it: it.played.tap and not it.first.tap,
    "A run split or mixed": lambda it: it.splits() or suit(it.played.card) != suit(it.played.onto),
    "Dealt with a card still to go": lambda it: it.played.tap and Role.HOME in [way.end for way in ways(it.position)],
    "An empty column left unused": lambda it: it.played.tap and empty(it.position),
    "An ace left in the way": lambda it: rank(it.first.card) == 1 and lies_on(it.after, it.first.card, it.first.under),
    "The wrong card for the empty column": lambda it: (
        it.uses_column() and it.first.end is Role.COLUMN and it.first.card != it.played.card
    ),
    "Turned with a card still to play": lambda it: it.played.tap and it.first.card,
    "A chain cut short": lambda it: chain(it.played, it.sight) < chain(it.first, it.sight),
    "A card played too soon": lambda it: it.played.card and it.first.tap,
    "A pair that clears nothing": lambda it: (
        cards_in(it.after, Role.PLACE) == cards_in(it.position, Role.PLACE)
        and len(it.after["h"]) == len(it.position["h"]) + 2
    ),
    "A partner spent too soon": lambda it: (
        not it.played.cards & it.first.cards
        and it.played.cards & partners(it.position, *cards_in(it.after, Role.PLACE))
    ),
    "A card left with no partner": lambda it: not it.played.tap,  # and its sentence says which
    "A pair passed by": lambda it: it.played.tap and len(it.first.after["h"]) == len(it.position["h"]) + 2,
    "Jumped before dealing": lambda it: it.played.card and it.first.tap,
    "A dead end": lambda it: not legal_moves(it.after) and legal_moves(it.first.after),
    "A pile stranded": lambda it: not it.position["s"],
    "A useful card buried": lambda it: it.played.onto in tops(it.first.after, Role.ROW),
    "A better jump closed": lambda it: it.first.cards not in [way.cards for way in ways(it.after)],
}

# By a part of the sentence that no other has.
SENTENCES = {
    "home, the %(card)s cannot": lambda it, card: it.played.end is Role.HOME and builds_on(card, it.played.card),
    "still face down cannot": lambda it: (
        it.played.end is Role.HOME
        and any(
            is_down(each) and builds_on(each, it.played.card) for each in cards_in(it.position, Role.COLUMN, Role.STOCK)
        )
    ),
    "where another %(card)s could": lambda it, card, other: (
        it.covers(other) and it.played.card == card and it.better_has(card=card, onto=other)
    ),
    "where the %(card)s could have gone": lambda it, card, other: (
        it.covers(other) and it.played.card != card and it.better_has(card=card, onto=other)
    ),
    "where a card from the stock": lambda it, other: it.covers(other) and it.better_has(start=Role.WASTE, onto=other),
    "which a card from the stock": lambda it: (
        it.takes_last_column() and it.better_has(start=Role.WASTE, end=Role.COLUMN, onto=None)
    ),
    "last empty column, which the %(card)s": lambda it, card: (
        it.takes_last_column() and it.played.card != card and it.better_has(card=card, end=Role.COLUMN, onto=None)
    ),
    "could have covered": lambda it, card, other: it.covers(card) and it.first.cards == {it.played.card, other},
    "uses up an empty column.": Case.uses_column,
    "uses up the last empty": Case.takes_last_column,
    "leaves a card face down under": lambda it, card: (
        not turned_up(it.played)
        and any(
            is_down(under) and over == card
            for column in it.after.having(Role.COLUMN)
            for under, over in zip(it.after[column], it.after[column][1:], strict=False)
        )
    ),
    "no longer comes up": lambda it, card: (
        it.played.card == card and it.better[it.taps_before_waste()].card not in coming_up(it.after)
    ),
    "changes which cards": lambda it, card: (
        it.played.card == card and coming_up(it.position) - {card} != coming_up(it.after)
    ),
    "could have waited": lambda it, card: it.played.start is Role.WASTE and it.covers(card),
    "It spends a cell": lambda it, card: it.takes_cell() and card in tops(it.after, Role.COLUMN),
    "room to move only": lambda it, before, after: before == longest_run(it.position) > longest_run(it.after) == after,
    "last cell, which": lambda it, card: (
        it.takes_last_cell() and it.played.card != card and it.better_has(card=card, end=Role.CELL)
    ),
    "only one card can move": lambda it: (
        it.takes_last_cell() and not empty(it.after) and all(move.size == 1 for move in legal_moves(it.after))
    ),
    "was free to move": lambda it, card: it.covers(card) and card in [way.card for way in ways(it.position)],
    "It piles more on": lambda it, card: (
        card in it.position[it.played.move.target] and len(it.position["h" + suit(card)]) == rank(card) - 1
    ),
    "could still be turned up": lambda it, card: it.played.tap and it.last.card == card and is_down(it.last.under),
    "with the help of the stock": lambda it, card: it.covers(card) and it.better_has(card=card, end=Role.HOME),
    "could have turned up first": lambda it, card: (
        it.better_has(start=Role.WASTE) and it.last.card == card and is_down(it.last.under)
    ),
    "could have gone home first": lambda it: (it.first_card.start, it.first_card.end) == (Role.WASTE, Role.HOME),
    "on the %(card)s first": lambda it, card: (it.first_card.start, it.first_card.onto) == (Role.WASTE, card),
    "could still go on": lambda it, card, other: it.played.tap and (it.first.card, it.first.onto) == (card, other),
    "It splits a run": lambda it, card, other: it.splits() and (it.played.card, it.played.under) == (card, other),
    "differ in suit": lambda it, card, other: it.played.card == card and it.covers(other) and suit(card) != suit(other),
    "would have sent home": lambda it, card, other: (
        card not in tops(it.after, Role.COLUMN)
        and any((way.card, way.end) == (card, Role.HOME) for way in ways(it.position))
        and other in tops(it.position, Role.COLUMN)
        and suit(card) == suit(other)
        and (rank(other) == 1 or rank(other) > rank(card))
    ),
    "The deal fills": lambda it, card, other: (
        it.played.tap and empty(it.position) > empty(it.after) and lies_on(it.position, card, other)
    ),
    "can still go home": lambda it, card: it.uses_column() and (it.first.card, it.first.end) == (card, Role.HOME),
    "only an empty column can": lambda it, card, other: rank(card) == 1 and lies_on(it.after, card, other),
    "No card can go home": lambda it, card, other: (
        all(way.end is not Role.HOME for way in ways(it.after))
        and it.first.card == card
        and any((way.card, way.end) == (other, Role.HOME) for way in ways(it.first.after))
    ),
    "last empty column, and the": lambda it, card, other: it.takes_last_column() and lies_on(it.after, card, other),
    "would start a chain": lambda it, card, count: (
        it.played.tap and it.first.card == card and chain(it.first, it.sight) == count
    ),
    "still fits": lambda it, card: it.played.tap and it.first.card == card,
    "a chain of only": lambda it, count, card, most: (
        it.first.card == card and count == chain(it.played, it.sight) < chain(it.first, it.sight) == most
    ),
    "turns up two": lambda it, card: it.first.card == card and (turned_up(it.played), turned_up(it.first)) == (1, 2),
    "nothing, where": lambda it, card: it.first.card == card and turned_up(it.first) > turned_up(it.played) == 0,
    "more cards under it": lambda it, card: (
        len(beneath(it.after, place_of(it.after, card))) > len(beneath(it.after, it.played.move.source))
    ),
    "no card can follow": lambda it, card: (
        it.played.card == card and not turned_up(it.played) and set(legal_moves(it.after)) <= {STOCK}
    ),
    "no partner that it can ever reach": lambda it, card: (
        not partners(it.after, card) or not can_ever_go(it.after, card)
    ),
    "one partner between": lambda it, card, other: card != other and len(partners(it.after, card, other)) == 1,
    "off the pyramid": lambda it, card, other: (
        card in it.played.cards and place_of(it.after, other) and it.better_has(cards={card, other})
    ),
    "was also a partner": lambda it, card, other: (
        card in it.played.cards and place_of(it.after, other) and card in partners(it.position, other)
    ),
    "make a pair": lambda it, card, other: it.played.tap and it.first.cards == {card, other},
    "for good": lambda it, card: it.covers(card) and it.position["s"],
    "No jump is left": lambda it, count: not legal_moves(it.after) and len(tops(it.after, Role.ROW)) == count > 1,
    "matches no other": lambda it, card: (
        not it.after["s"]
        and [top for top in tops(it.after, Role.ROW) if rank(top) == rank(card) or suit(top) == suit(card)] == [card]
    ),
    "could have jumped": lambda it, card, other: it.covers(card) and it.better_has(card=card, onto=other),
    "near the right end": lambda it, card, count: (
        it.covers(card)
        and card in (end := tops(it.position, Role.ROW)[-8:])
        and [rank(top) for top in end].count(rank(card)) == count
    ),
    "closes the jump": lambda it, card, other: (
        [{card, other} in [way.cards for way in ways(each)] for each in (it.position, it.after)] == [True, False]
    ),
}
