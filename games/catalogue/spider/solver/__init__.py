"""Spider: a beam search from one deal of the stock to the next, tried again wider until it wins.

It knows the tables that it has seen by 64-bit hashes, so a collision could make its "lost" wrong.
"""

from .driver import search, warm_up

__all__ = ["search", "warm_up"]
