"""The engine's values as text in the database.

position   s #2D #KH/w/t1 #4C 9H   each pile and its cards, bottom first
tour       1 t2 t5                 the size of the run last tapped, and the piles that it has visited
kept       5H:41                   cards brought down from home, each with the number of actions that stood then
takeback   t1 0 #4C 9H/t2 3        see `dump_takeback`. A pile that is only named was not there
"""

from functools import lru_cache

from .cards import Card, Cards
from .position import Position
from .tap import Tour
from .variants import Variant


def dump_position(position: Position) -> str:
    return "/".join([" ".join((pile, *cards)) for pile, cards in position.piles.items()])


def load_position(variant: Variant, text: str) -> Position:
    return Position(variant, {words[0]: tuple(words[1:]) for words in map(str.split, text.split("/"))})


def dump_tour(tour: Tour) -> str:
    return " ".join((str(tour.size), *tour.piles)) if tour.piles else ""


def load_tour(text: str) -> Tour:
    size, *piles = text.split() or ["0"]
    return Tour(int(size), tuple(piles))


def dump_kept(kept_down: dict[Card, int]) -> str:
    return " ".join(f"{card}:{depth}" for card, depth in kept_down.items())


def load_kept(text: str) -> dict[Card, int]:
    return {word[:2]: int(word[3:]) for word in text.split()}


def dump_takeback(before: Position, after: Position) -> str:
    """For each pile that a move changed: how many of its cards stayed, and those that lay on them."""
    changes = [pile for pile in after.piles if pile not in before.piles]
    for pile, was in before.piles.items():
        if (now := after.piles.get(pile, ())) != was:
            kept = next((at for at, (old, new) in enumerate(zip(was, now, strict=False)) if old != new), None)
            kept = min(len(was), len(now)) if kept is None else kept
            changes.append(" ".join((pile, str(kept), *was[kept:])))
    return "/".join(changes)


@lru_cache(1024)
def _changes_in(takeback: str) -> list[tuple[str, int | None, Cards]]:
    changes = map(str.split, takeback.split("/"))
    return [(pile, int(change[0]) if change else None, tuple(change[1:])) for pile, *change in changes]


def take_back(after: Position, takeback: str, *earlier: str) -> Position:
    piles = dict(after.piles)
    for each in takeback, *earlier:
        for pile, kept, lifted in _changes_in(each):
            if kept is None:
                del piles[pile]
            else:
                piles[pile] = piles.get(pile, ())[:kept] + lifted
    return Position(after.variant, piles)
