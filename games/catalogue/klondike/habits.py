"""What a hint without the solver goes by in Klondike."""

from games.engine import STOCK, Move, Position
from games.engine.cards import is_down, rank
from games.engine.columns import column_progress
from games.engine.habits import Habits

from .rules import RULES


def _stock_plays(position: Position) -> bool:
    """Whether turning the stock, round and round, brings up a card that can be played."""
    wanted = frozenset().union(
        *(RULES.takes(pile, cards[-1] if cards else None) for pile, cards in position.piles.items())
    )
    cards = [card[-2:] for card in position["w"] + position["s"][::-1]]
    turn, turned = position.variant.setting or 1, len(position["w"])
    reachable = {*range(turned, len(cards), turn), *range(turn, len(cards), turn), len(cards)} - {0}
    return any(cards[count - 1] in wanted for count in reachable)


class KlondikeHabits(Habits):
    def helpful_move(self, position: Position) -> Move | None:
        at_once = self.towards_progress(position, 1)
        return at_once or (STOCK if _stock_plays(position) else self.towards_progress(position))

    def progress(self, position: Position) -> int:
        return column_progress(position)

    def obvious_moves(self, position: Position) -> list[Move]:
        """A card that goes home may be missed later, so it must be safe, or low, or turn up another."""

        def is_obvious(move: Move) -> bool:
            cards = position[move.source]
            return rank(cards[-move.size]) <= 2 or any(map(is_down, cards[-move.size - 1 : -move.size]))

        moves = [*RULES.safe_moves(position), *filter(is_obvious, super().obvious_moves(position))]
        return list(dict.fromkeys(moves))

    def stock_helps(self, position: Position) -> bool:
        return _stock_plays(position)

    def opens_a_play(self, start: Position, after: Position) -> bool:
        return _stock_plays(after) and not _stock_plays(start)


HABITS = KlondikeHabits()
