"""Which players are samples. They belong to a group, since anybody can choose or change a name."""

from functools import cache

from django.db.models import QuerySet

from accounts.models import User
from common import rows

GROUP = "Sample players"


def samples() -> QuerySet[User]:
    return User.objects.filter(groups__name=GROUP)


def has_samples() -> bool:
    sql, parameters = _any_sample()
    return bool(rows.values(sql, *parameters))


@cache
def _any_sample() -> tuple[str, tuple[object, ...]]:
    """Every page asks, and building the statement takes far longer than running it."""
    return samples().values("pk")[:1].query.sql_with_params()
