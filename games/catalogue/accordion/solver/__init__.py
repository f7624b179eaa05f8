"""Accordion: ever wider beam searches. One that never had to drop a row has tried everything."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
