"""Decides whether a position can be won. Importing this loads Numba, so web processes must not."""

from .solving import Solution, solve, warm_up

__all__ = ["Solution", "solve", "warm_up"]
