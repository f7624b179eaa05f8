"""Spider: a beam search from one deal of the stock to the next, tried again wider until it wins."""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
