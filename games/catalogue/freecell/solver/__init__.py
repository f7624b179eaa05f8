"""FreeCell: best-first search, which proves a position lost by running out of positions."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
