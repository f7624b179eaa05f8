"""Short, fixed keys for decks, positions and lines."""

import hashlib
from uuid import UUID


def digest(text: str) -> UUID:
    return UUID(bytes=hashlib.blake2b(text.encode(), digest_size=16).digest())
