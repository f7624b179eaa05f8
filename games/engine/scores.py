"""What boards sort by before time: one number for every win, and higher ones for the scores of other games."""

from .position import Position
from .variants import Variant

WIN = 1


def _raised_by(variant: Variant) -> int:
    """A game that wins with no card left scores 1 for a loss, which must not be taken for a win."""
    return max(0, WIN - (variant.rules.winning_score or 0))


def ranked_score(position: Position) -> int | None:
    """None for a game that is not won and has no score."""
    rules = position.variant.rules
    if rules.is_won(position):
        return WIN
    score = rules.score(position)
    return None if score is None else score + _raised_by(position.variant)


def score_ranked_as(variant: Variant, ranked: int) -> int | None:
    """The game's own score. A win has none in a game without scores."""
    return variant.rules.winning_score if ranked == WIN else ranked - _raised_by(variant)
