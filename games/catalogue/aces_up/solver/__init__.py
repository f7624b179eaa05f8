"""Aces Up: a search that sends every card home at once, and then searches that let more and more cards wait."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
