"""What a win is: the winning score, in a result that staff have not voided."""

from django.db.models import Q

from games.engine.scores import WIN

_VOID = "void"  # of `Result.Ruling`, whose module needs this one


def is_win(piles: int, ruling: str = "") -> bool:
    """A place or a tally has no ruling, since a void result is on no board."""
    return piles == WIN and ruling != _VOID


def winning_score(through: str = "") -> Q:
    """The winners among places or tallies."""
    return Q(**{f"{through}piles": WIN})


def wins(through: str = "") -> Q:
    """The wins among results. `through` leads to them from another model, as in "result__"."""
    return winning_score(through) & ~Q(**{f"{through}ruling": _VOID})
