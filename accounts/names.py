"""Players' names, in any script."""

import unicodedata

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.language import digits

LONGEST = 30
# Joiners choose between shapes of Devanagari letters, so a name may show them.
_JOINERS = "\u200c\u200d"
_PUNCTUATION = " ._-'()[]॰"
_APOSTROPHES = str.maketrans("‘’", "''")  # phones curl them
# Unicode files these as letters or marks, though they draw nothing.
_BLANK_RANGES = [
    (0x034F, 0x034F),
    (0x115F, 0x1160),
    (0x17B4, 0x17B5),
    (0x180B, 0x180F),
    (0x3164, 0x3164),
    (0xFE00, 0xFE0F),
    (0xFFA0, 0xFFA0),
    (0xE0100, 0xE01EF),
]


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or any(low <= ord(char) <= high for low, high in _BLANK_RANGES)


def _normal(typed: str, keep: str = "") -> str:
    visible = "".join(char for char in typed if char in keep or not _is_invisible(char))
    return " ".join(unicodedata.normalize("NFKC", visible).translate(_APOSTROPHES).split())


def tidy_name(typed: str) -> str:
    """A name as it is shown."""
    return _normal(typed, keep=_JOINERS)


class NameField(forms.Field):
    """Gives a name as it is shown. Unlike a CharField it leaves odd characters to the rule for that kind of name."""

    def to_python(self, value: str | None) -> str:
        return tidy_name(value or "")


def name_key(typed: str) -> str:
    """The same for names that differ only in case, spacing, Unicode form or invisible characters."""
    return _normal(_normal(typed).casefold())


def validate_name(name: str) -> None:
    # Django's own validator refuses vowel signs, and so सीता and राम.
    if not all(unicodedata.category(char)[0] in "LMN" or char in _PUNCTUATION + _JOINERS for char in name):
        raise ValidationError(_("A name can have letters, digits, spaces, brackets and . _ - ' only."), code="invalid")
    if not any(char.isalnum() for char in name_key(name)):
        raise ValidationError(_("A name needs at least one letter or digit."), code="invalid")
    if len(name) > LONGEST:
        raise ValidationError(
            _("A name can have at most %(most)s characters.") % {"most": digits(LONGEST)}, code="invalid"
        )
