"""Shuffling."""

import random
import secrets

from games.engine import Variant


def new_seed() -> str:
    return secrets.token_hex(32)


def shuffled(variant: Variant, seed: str) -> str:
    deck = list(variant.pack)
    random.Random(seed).shuffle(deck)
    return " ".join(deck)
