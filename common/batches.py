"""Reading many rows with no cursor or transaction left open, which PgBouncer would not keep."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)
ROWS_IN_A_PAGE = 200


def pages_of(rows: QuerySet[M], by: str = "pk") -> Iterator[list[M]]:
    """In the order of a field that is never null. Each page is one query, which starts after the last one's key."""
    left = ordered = rows.order_by(by, "pk")
    while page := list(left[:ROWS_IN_A_PAGE]):
        key, pk = getattr(page[-1], by), page[-1].pk
        yield page
        if len(page) < ROWS_IN_A_PAGE:
            return
        left = ordered.filter(Q(pk__gt=pk) if by == "pk" else Q(**{f"{by}__gt": key}) | Q(**{by: key}, pk__gt=pk))


def each_of(rows: QuerySet[M], by: str = "pk") -> Iterator[M]:
    for page in pages_of(rows, by):
        yield from page
