"""Klondike, turning one card or three."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
