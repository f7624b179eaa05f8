"""How each racer is getting on. Nothing here names a card."""

from typing import NamedTuple

from games.engine import Position
from games.engine.cards import is_down
from games.models import Game
from leaderboards.comparing import has_a_place, order_of

from .models import Race, Racer


class Standing(NamedTuple):
    racer: Racer
    percent: int
    place: int | None


def _work_left(position: Position) -> int:
    """Cards not yet home and cards to turn up; in Accordion, jumps to make."""
    if position.variant.game == "accordion":
        return len(position.named("p")) + len(position["s"]) - 1
    away = sum(len(cards) for pile, cards in position.piles.items() if pile[0] != "h")
    return away + sum(is_down(card) for column in position.named("t") for card in position[column])


def percent_done(game: Game | None) -> int:
    if game is None:
        return 0
    at_first = _work_left(game.dealt)
    return 100 * (at_first - _work_left(game.position)) // at_first


def standings_of(race: Race) -> list[Standing]:
    """In the order of joining."""
    racers = list(race.racers.select_related("player", "game__result"))
    placed = sorted(order_of(racer.game) for racer in racers if racer.game and has_a_place(racer.game))

    def place_of(game: Game | None) -> int | None:
        return placed.index(order_of(game)) + 1 if game and has_a_place(game) else None

    return [Standing(racer, percent_done(racer.game), place_of(racer.game)) for racer in racers]


def best_first(standings: list[Standing]) -> list[Standing]:
    return sorted(standings, key=lambda each: (order_of(each.racer.game) if each.racer.game else (), -each.percent))
