"""FreeCell's numbered deals, which are Microsoft's."""

import re

from .cards import RANKS, Cards
from .errors import Unreadable, excerpt, gettext_noop
from .variants import Variant

LAST_DEAL = 1_000_000

_NAMING = r"microsoft|ms|windows|free ?cell|game|deal|number|no|№|फ्र[िी]सेल|खेल|बाजी|नम्बर|नं"
# What stands round a number, such as “Game #617”. The figure may still be no deal's.
_NUMBERED = re.compile(rf"(?:{_NAMING}|[\s#＃:\"'“‘(]|(?<=\D)\.)*+([-−+.]?\d[\d\s,.]*+)[\s\"'”’)।]*", re.IGNORECASE)
# Thousands are grouped as 1,000,000, or in Nepal as 10,00,000.
_WHOLE = re.compile(r"(\d{1,9}|\d{1,3}(?:[,\s]\d{2,3})?[,\s]\d{3})(?:\.0?)?")


def numbered_deck(number: int) -> Cards:
    left = [rank + suit for rank in RANKS for suit in "CDHS"]
    deck, state = [], number
    while left:
        state = (state * 214013 + 2531011) % 2**31
        drawn = (state >> 16) % len(left)
        left[drawn], left[-1] = left[-1], left[drawn]
        deck.append(left.pop())
    return tuple(deck)


def is_number(text: str) -> bool:
    return bool(_NUMBERED.fullmatch(text))


def read_numbered_deck(variant: Variant, text: str) -> Cards:
    if variant.game != "freecell":
        raise Unreadable(gettext_noop("Only FreeCell has numbered deals. For this game, give the cards."))
    named = _NUMBERED.fullmatch(text)
    whole = _WHOLE.fullmatch(named[1].strip()) if named else None
    number = int(re.sub(r"\D", "", whole[1])) if whole else 0
    if not 1 <= number <= LAST_DEAL:
        raise Unreadable(
            gettext_noop("There is no deal “%(text)s”. Deals have whole numbers from 1 to 1,000,000."),
            text=excerpt(text.strip()),
        )
    return numbered_deck(number)
