"""Positions for tests, and playing on them."""

import random

import pytest

from games.engine import VARIANTS, Play, Position, Refusal, deal, read_actions, read_position
from games.engine.moves import rules_of


def corner(variant, **piles):
    """Only the cards that matter; every other pile is empty."""
    variant = VARIANTS[variant]
    piles = dict.fromkeys(rules_of(variant).layout, "") | piles
    return Position(variant, {pile: tuple(cards.split()) for pile, cards in piles.items()})


def whole(variant, **piles):
    """A position that holds its whole pack."""
    return read_position(VARIANTS[variant], piles)


def row(tops, stock=""):
    return corner("accordion", s=stock, **{f"p{place}": top for place, top in enumerate(tops.split(), 1)})


def blocked(first, last):
    """Columns that take nothing."""
    return {f"t{number}": "AC" for number in range(first, last + 1)}


def up(suit, to="K"):
    ranks = "A23456789TJQK"
    return " ".join(rank + suit for rank in ranks[: ranks.index(to) + 1])


def down(suit, to="A"):
    ranks = "KQJT98765432A"
    return " ".join(rank + suit for rank in ranks[: ranks.index(to) + 1])


def spades_home(count):
    return {f"h{number}": up("S") for number in range(1, count + 1)}


def shuffled(variant, seed):
    pack = VARIANTS[variant].pack
    return deal(VARIANTS[variant], random.Random(seed).sample(pack, len(pack)))


def played(position, actions):
    play = Play(position)
    for action in read_actions(actions):
        play.act(action)
    return play


def after(position, actions):
    return played(position, actions).position.written()


def became(position, actions):
    """The moves that the actions became."""
    play = Play(position)
    return " ".join(str(move) for action in read_actions(actions) for move in play.act(action))


def refusal(position, action):
    """Why the action is refused. It must have changed nothing."""
    play = Play(position)
    with pytest.raises(Refusal) as refused:
        play.act(*read_actions(action))
    assert (play.position, play.earlier) == (position, [])
    return str(refused.value)
