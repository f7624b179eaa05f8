"""Whether a name is fit to show, however it is spelled or disguised."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.names import tidy_name, validate_name

from . import words


class Objection(TextChoices):
    POSING = "posing", _("That name could be taken for staff, the site, a guest or “You”. Choose another.")
    CONTACT = "contact", _("A name cannot hold a web address or a phone number.")
    OBSCENE = "obscene", _("That name has a word that is not allowed here. Choose another.")


_LETTERS = "a-z\u0900-\u0963\u0971-\u097f"
_STARTS, _ENDS, _GAP = f"(?<![{_LETTERS}])", f"(?![{_LETTERS}])", f"[^0-9{_LETTERS}]*"
_STAND_INS = {
    "a": "[a4@]",
    "b": "[b8]",
    "e": "[e3]",
    "g": "[g9]",
    "i": "[il1!]",
    "l": "[li1]",
    "m": "(?:m|rn)",
    "o": "[o0]",
    "s": "[s5$]",
    "t": "[t7]",
}
# Nepali is spelled freely in these: long and short vowels, nasals, and half letters.
_SAME_SOUND = str.maketrans("ीूईऊंणञ", "िुइउननन", "़्ँ")
_REAL = re.compile(f"{_STARTS}({'|'.join(words.REAL.split())}){_ENDS}")
_CONTACT = re.compile(
    rf"\bw\W*w\W*w\b|\bhttps?\b|\w\.({'|'.join(words.DOMAINS.split())})\b|(\.|\bdot)\W*(com|net|org)\b|(\d[\W_]*){{9}}"
)


@lru_cache(maxsize=4096)
def _latin_twin(char: str) -> str:
    """The Latin letter that one of another alphabet looks like, as Unicode lists them."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if char.isascii() or "\u0900" <= char <= "\u097f":
        return char
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    if varied := re.match(r"LATIN (?:\w+ )?LETTER (?:SMALL CAPITAL )?(\w)\b", unicodedata.name(char, "")):
        return varied[1]
    from confusable_homoglyphs import confusables  # its tables are large, and few names need them

    twins = [twin["c"] for form in (char, char.upper()) for twin in confusables.confusables_data.get(form, ())]
    return next((str(twin) for twin in twins if twin.isascii() and twin.isalpha()), char)


def _plain(text: str) -> str:
    return "".join(map(_latin_twin, unicodedata.normalize("NFKD", text))).lower().translate(_SAME_SOUND)


def _parted(name: str) -> str:
    """With a space before each capital that begins a word, as in RamAdmin."""
    return "".join(f" {char}" if before.islower() and char.isupper() else char for before, char in pairwise(f" {name}"))


def _spelling(word: str, gap: str) -> str:
    """Any letter may be drawn out."""
    letters = re.sub(r"[\s*._-]", "", _plain(word))
    return gap.join(f"{_STAND_INS.get(letter, re.escape(letter))}+" for letter in letters)


def _pattern(listed: Iterable[str], ending: str = "") -> re.Pattern[str]:
    """Gaps are passed over only from the start of a word, or "Prasad Min" would hold "admin"."""
    spaced, inside = [], []
    for word in listed:
        end = "" if word.endswith("*") else ending + _ENDS
        spaced.append(_spelling(word, _GAP) + end)
        if word.startswith("*"):
            inside.append(_spelling(word, "") + end)
    return re.compile("|".join([f"{_STARTS}(?:{'|'.join(spaced)})", *inside]))


@cache
def _patterns(site_names: tuple[str, ...], refused: tuple[str, ...]) -> tuple[re.Pattern[str], ...]:
    """For a word that poses, a name made of nothing else, and an obscenity."""
    posing = [*words.STAFF.split(), *words.GUEST.split()]
    reserved = "|".join(_spelling(word, _GAP) for word in [*posing, *words.ALONE.split(), *site_names])
    ending = f"(?:{'|'.join(map(_plain, words.ENDINGS.split()))})?"
    return (
        _pattern(posing),
        re.compile(rf"[\W\d_]*(?:(?:{reserved})[\W\d_]*+){{1,4}}"),
        _pattern([*words.OBSCENE.split(), *refused], ending),
    )


def _holds(pattern: re.Pattern[str], name: str) -> bool:
    """Digits may stand for letters, but a number such as 455 is no word."""
    return any(re.search(r"[^\W\d_]", found[0]) for found in pattern.finditer(name))


def objection_to(name: str, of_a_player: bool = True) -> Objection | None:
    """A circle is no person, so "Office staff" poses as nobody."""
    posing, reserved, obscene = _patterns(tuple(settings.SITE_NAMES.values()), tuple(settings.REFUSED_WORDS))
    plain = _REAL.sub("real", _plain(_parted(tidy_name(name))))
    if _holds(obscene, plain):
        return Objection.OBSCENE
    if _CONTACT.search(_plain(name)):
        return Objection.CONTACT
    if (reserved.fullmatch(plain) and not plain.isdigit()) or (of_a_player and _holds(posing, plain)):
        return Objection.POSING
    return None


def screen(name: str, of_a_player: bool = True) -> None:
    """For a name whose length has been checked."""
    if objection := objection_to(name, of_a_player):
        raise ValidationError(objection.label, code=objection.value)


def validate_new_name(name: str) -> None:
    validate_name(name)
    screen(name)
