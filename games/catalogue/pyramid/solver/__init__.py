"""Pyramid: a beam that takes a king or a pair from the pyramid at each step, and counts the stock taps."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
