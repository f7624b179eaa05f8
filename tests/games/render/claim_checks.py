"""Reads a hint's English sentence, and checks it by the engine. It uses none of the code that chose the words."""

import re
from functools import cache
from itertools import accumulate, takewhile

from games.engine import STOCK, is_won, legal_moves, make_move
from games.engine.cards import PACK, face_up, is_down, rank, suit
from games.engine.piles import Role, role_of
from games.engine.unseen import unseen_count
from games.render.words import card_name

CARD = r"((?:ace|jack|queen|king|\d+) of (?:spades|hearts|diamonds|clubs))"
CHECKS = {}


def claim(pattern, games=None):
    """`games` are those that may say it, if not all."""

    def note(check):
        CHECKS[pattern.replace("CARD", CARD)] = check, games and games.split()
        return check

    return note


class Case:
    """A hint's line, and the cards that it lights as (card, pile, height)."""

    def __init__(self, position, line, stock_seen, spots):
        self.position, self.line, self.move, self.stock_seen, self.spots = position, line, line[0], stock_seen, spots
        self.after = make_move(position, line[0])

    def later(self):
        """The moves of cards after the first, until a card shows, each with the position before it."""
        steps = zip(accumulate(self.line, make_move, initial=self.position), self.line, strict=False)
        unseen = unseen_count(self.position)
        steps = list(takewhile(lambda step: unseen_count(step[0]) == unseen, steps))
        return [(position, move) for position, move in steps[1:] if move != STOCK]

    def in_sight(self):
        known = "s" if self.stock_seen and self.position.variant.rules.stock_comes_round else ""
        piles = self.position.piles.items()
        return {face_up(card) for pile, cards in piles for card in cards if pile == known or not is_down(card)}


@cache
def cards_by_name():
    return {card_name(card): card for card in PACK}


def checked(case, sentence):
    """The pattern of the claim that the sentence makes, if it makes one. Fails if that is untrue."""
    cards = cards_by_name()
    where = f"{sentence} {' '.join(map(str, case.line[:15]))} {case.position.written()}"
    assert {cards[name] for name in re.findall(CARD, sentence)} <= case.in_sight(), where
    assert all(face_up(case.position[pile][height]) == card for card, pile, height in case.spots), where
    assert not re.search(r"(column|pile|cell|place) \d", sentence), where
    instruction, why = re.fullmatch(r"([^:,]+)(?:[:,] (.+))?\.", sentence).groups()
    assert is_the_move(case.position, case.move, instruction), where
    if not why:
        return None
    assert {cards[name] for name in re.findall(CARD, why)} <= {card for card, *_ in case.spots}, where
    ((pattern, found),) = [(each, found) for each in CHECKS if (found := re.fullmatch(each, why))]
    check, games = CHECKS[pattern]
    assert not games or case.position.variant.game in games, where
    assert check(case, *(cards.get(group, group) for group in found.groups())), where
    return pattern


def is_the_move(position, move, instruction):
    if move != STOCK:
        return card_name(card_of(position, move)) in instruction
    if position.variant.game == "pyramid":  # where a tap on the stock chooses its card
        return instruction == "Tap the arrow"
    return instruction == ("Tap the stock" if position["s"] else "Turn the waste over")


def card_of(position, move):
    return position[move.source][-move.size]


def top(position, pile):
    return position[pile][-1] if position[pile] else None


def card_moves(position):
    return [move for move in legal_moves(position) if move != STOCK]


def hidden(position, pile):
    return sum(map(is_down, position[pile]))


def empty(position, role):
    return sum(not position[pile] for pile in position.having(role))


def at_home(position):
    return sum(len(position[pile]) for pile in position.having(Role.HOME))


def goes_home(position, move):
    return role_of(move.target) is Role.HOME


def shows_a_card(position, move):
    return move != STOCK and unseen_count(make_move(position, move)) < unseen_count(position)


def empties(position, move):
    return len(position[move.source]) == move.size and (position[move.target] or move.target[0] != "t")


def fills(position, move):
    return move != STOCK and role_of(move.target) is Role.COLUMN and not position[move.target]


def completes(position, move):
    return at_home(make_move(position, move)) == at_home(position) + 13


def joins(position, move):
    card, onto, left = card_of(position, move), top(position, move.target), position[move.source][: -move.size]
    was_joined = left and not is_down(left[-1]) and (suit(left[-1]), rank(left[-1])) == (suit(card), rank(card) + 1)
    return onto and suit(onto) == suit(card) and not was_joined


def lands_on(card):
    return lambda position, move: top(position, move.target) == card


def free(position):
    rules = position.variant.rules
    places = position.having(Role.PLACE)
    return {top(position, pile) for pile in places if position[pile] and not rules.is_covered(position.piles, pile)}


def tops(position):
    return {top(position, pile) for pile in position.having(Role.COLUMN)} - {None}


def beats(high, low):
    return suit(high) == suit(low) and (rank(high) - 2) % 13 > (rank(low) - 2) % 13


def turned_up_by_taps(position):
    return {top(each, "w") for each in accumulate([STOCK] * 30, make_move, initial=position)}


def prepares(case, card, soon, does):
    """The lit card cannot do it now, and does it in the line: with the next move of cards, unless it says "soon"."""
    position, (_, pile, height) = case.position, case.spots[0]
    now = [move for move in card_moves(position) if (move.source, move.size) == (pile, len(position[pile]) - height)]
    steps = case.later()[1:] if soon else case.later()[:1]
    return not any(does(position, move) for move in now) and any(
        card_of(*step) == card and does(*step) for step in steps
    )


def after_the_taps(case):
    assert case.move == STOCK
    return case.later()[0]


@claim("it wins the game")
def _(case):
    return is_won(case.after)


@claim("it turns up (a card|two cards)")
def _(case, count):
    turned = unseen_count(case.position) - unseen_count(case.after)
    return case.move != STOCK and turned == {"a card": 1, "two cards": 2}[count]


@claim("it turns up a card in the column with the most face-down cards")
def _(case):
    position, source = case.position, case.move.source
    others = [hidden(position, pile) for pile in position.having(Role.COLUMN) if pile != source]
    return hidden(position, source) - 1 == hidden(case.after, source) >= max(others)


@claim("so that the CARD can (soon )?(move and turn up a card|go home|move and empty a column|go to an empty column)")
def _(case, card, soon, what):
    does = {"turn up": shows_a_card, "home": goes_home, "and empty": empties, "an empty": fills}
    return prepares(case, card, soon, next(does[words] for words in does if words in what))


@claim("so that the CARD can (soon )?move and complete a suit", "spider")
def _(case, card, soon):
    return prepares(case, card, soon, completes)


@claim("so that the CARD can (soon )?go on the CARD", "klondike freecell spider")
@claim("so that the CARD can (soon )?jump onto the CARD", "accordion")
def _(case, card, soon, other):
    return prepares(case, card, soon, lands_on(other))


@claim("so that the CARD can (soon )?join the CARD", "spider")
def _(case, card, soon, other):
    return prepares(case, card, soon, lambda *step: joins(*step) and lands_on(other)(*step))


@claim("no card needs to be built on it", "klondike freecell")
def _(case):
    """Any that could be is home, or can go there."""
    card, position = card_of(case.position, case.move), case.position
    lower = position.variant.rules.takes("t1", card)
    return goes_home(position, case.move) and all(len(position["h" + suit(each)]) >= rank(each) - 1 for each in lower)


@claim("it empties a (column|cell)", "klondike freecell spider")
def _(case, role):
    return empty(case.after, Role(role)) > empty(case.position, Role(role))


@claim("it uncovers the CARD")
def _(case, card):
    return top(case.after, case.move.source) == card


@claim("to reach (?:the CARD, which|a card that) goes (?:home|on the CARD)", "klondike pyramid")
def _(case, card, other):
    position, move = after_the_taps(case)
    lands = lands_on(other) if other else goes_home
    return move.source in ("s", "w") and lands(position, move) and is_named_if_seen(case, card, card_of(position, move))


def is_named_if_seen(case, named, card):
    return named == (card if card in case.in_sight() else None)


@claim("to reach (?:the CARD, which goes to|a king for) an empty column", "klondike")
def _(case, card):
    position, move = after_the_taps(case)
    return move.source == "w" and fills(position, move) and is_named_if_seen(case, card, card_of(position, move))


@claim("the next tap would cover it", "klondike")
def _(case):
    return case.move.source == "w" and len(make_move(case.position, STOCK)["w"]) > len(case.position["w"])


@claim("it brings the CARD within reach", "klondike")
def _(case, card):
    return card in turned_up_by_taps(case.after) - turned_up_by_taps(case.position)


@claim("it changes which cards the stock turns up", "klondike")
def _(case):
    return turned_up_by_taps(case.after) - turned_up_by_taps(case.position)


@claim("it completes a suit", "spider")
def _(case):
    return completes(case.position, case.move)


@claim("it joins a run in suit", "spider")
def _(case):
    return joins(case.position, case.move)


@claim("every column needs a card before the next deal", "spider")
def _(case):
    return case.position["s"] and empty(case.after, Role.COLUMN) < empty(case.position, Role.COLUMN)


@claim("no single move turns up a card or joins a run in suit", "spider")
def _(case):
    steps = [(case.position, move) for move in card_moves(case.position)]
    return case.move == STOCK and not any(shows_a_card(*step) or joins(*step) for step in steps)


@claim("the CARD beats it", "aces-up")
def _(case, card):
    return card in tops(case.position) and beats(card, card_of(case.position, case.move))


@claim("it uncovers the CARD, which (?:the CARD beats|beats the CARD)", "aces-up")
def _(case, card, higher, lower):
    pair = (higher, card) if higher else (card, lower)
    return top(case.after, case.move.source) == card and set(pair) <= tops(case.after) and beats(*pair)


@claim("no card can go home", "aces-up")
def _(case):
    return not any(goes_home(case.position, move) for move in card_moves(case.position))


@claim("an ace blocks every card under it", "aces-up")
def _(case):
    return rank(card_of(case.position, case.move)) == 1 and case.after[case.move.source]


@claim("it changes which card is dealt onto it", "aces-up")
def _(case):
    stayed, moved = make_move(case.position, STOCK), make_move(case.after, STOCK)
    return stayed[case.move.source][1] != moved[case.move.target][1]


@claim("no card fits", "tripeaks")
def _(case):
    return not card_moves(case.position)


@claim("it is the only card that fits", "tripeaks")
def _(case):
    return card_moves(case.position) == [case.move]


@claim(r"it starts a chain of (\d+)", "tripeaks")
def _(case, count):
    chain = case.line[: int(count)]
    return len(chain) == int(count) and STOCK not in chain and not any(hidden(case.position, at) for at, *_ in chain)


@claim("so that the CARD can follow( and turn up a card)?", "tripeaks")
def _(case, card, turning):
    step = case.after, case.line[1]
    return card_of(*step) == card and shows_a_card(*step) == bool(turning)


@claim("dealing closes no jump, and shows what is to come", "accordion")
def _(case):
    return case.move == STOCK and set(card_moves(case.position)) <= set(card_moves(case.after))


@claim("it can then jump again, onto the CARD", "accordion")
def _(case, card):
    moves = [move for move in card_moves(case.after) if move.source == case.move.target]
    return any(top(case.after, move.target) == card for move in moves)


@claim("it frees the CARD(?: and the CARD)?", "pyramid")
def _(case, *cards):
    return free(case.after) - free(case.position) == set(cards) - {None}


@claim(r"it frees (\d) cards", "pyramid")
def _(case, count):
    return len(free(case.after) - free(case.position)) == int(count)


@claim("a king needs no partner", "pyramid")
def _(case):
    return rank(card_of(case.position, case.move)) == 13


@claim("it leaves only the CARD on the CARD", "pyramid")
def _(case, cover, card):
    def on_it(position):
        covers = position.variant.rules.covers
        return [
            each for place in covers if top(position, place) == card for at in covers[place] for each in position[at]
        ]

    return on_it(case.after) == [cover] != on_it(case.position)


@claim("to (?:pair the CARD with the CARD|reach a partner for the CARD|reach a pair in the stock)", "pyramid")
def _(case, *cards):
    position, move = after_the_taps(case)
    pair = {top(position, move.source), top(position, move.target)}
    return {"s", "w"} & set(move) and set(cards) - {None} == pair & case.in_sight()
