"""The number of a deal, as people type it."""

import re
from functools import cache

from .cards import Cards
from .errors import Unreadable, excerpt, gettext_noop
from .variants import RULES, Variant

_NAMING = r"game|deal|number|no|№|खेल|बाजी|नम्बर|नं"
# Thousands are grouped as 1,000,000, or in Nepal as 10,00,000.
_WHOLE = re.compile(r"(\d{1,9}|\d{1,3}(?:[,\s]\d{2,3})?[,\s]\d{3})(?:\.0?)?")


@cache
def _numbered() -> re.Pattern[str]:
    """What stands round a number, such as “Game #617”. The figure may still be no deal's."""
    naming = "|".join([*(title for rules in RULES.values() for title in rules.deal_titles), _NAMING])
    return re.compile(rf"(?:{naming}|[\s#＃:\"'“‘(]|(?<=\D)\.)*+([-−+.]?\d[\d\s,.]*+)[\s\"'”’)।]*", re.IGNORECASE)


def is_number(text: str) -> bool:
    return bool(_numbered().fullmatch(text))


def read_numbered_deck(variant: Variant, text: str) -> Cards:
    if not (last := variant.rules.last_deal):
        raise Unreadable(gettext_noop("This game has no numbered deals. Give the cards."))
    named = _numbered().fullmatch(text)
    whole = _WHOLE.fullmatch(named[1].strip()) if named else None
    number = int(re.sub(r"\D", "", whole[1])) if whole else 0
    if not 1 <= number <= last:
        raise Unreadable(
            gettext_noop("There is no deal “%(text)s”. Deals have whole numbers from 1 to %(last)s."),
            text=excerpt(text.strip()),
            last=f"{last:,}",
        )
    return variant.rules.numbered_deck(number)
