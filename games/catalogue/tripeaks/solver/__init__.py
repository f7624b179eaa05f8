"""TriPeaks: a beam that takes one card from the peaks at each step, and turns as few stock cards as it can."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
