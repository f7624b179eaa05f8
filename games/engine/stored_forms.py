"""The engine's values as text in the database. docs/design.md gives the formats."""

from .cards import Card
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


def take_back(after: Position, takeback: str) -> Position:
    piles = dict(after.piles)
    for pile, *change in map(str.split, takeback.split("/")):
        if change:
            piles[pile] = (*piles.get(pile, ())[: int(change[0])], *change[1:])
        else:
            del piles[pile]
    return Position(after.variant, piles)
