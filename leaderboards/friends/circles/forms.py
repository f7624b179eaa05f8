"""What a player sends to make a circle or to renew its link."""

import unicodedata

from django import forms
from django.utils.translation import gettext as _

from accounts.moderation.screening import screen
from accounts.names import NameField
from common.language import digits

LONGEST_NAME = 40


def _validate_name(name: str) -> None:
    printable = all(unicodedata.category(char) not in ("Cc", "Cs") for char in name)
    if not (printable and any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME):
        message = _("A circle’s name needs a letter or digit, and can have %(most)s characters.")
        raise forms.ValidationError(message % {"most": digits(LONGEST_NAME)})


class CircleForm(forms.Form):
    name = NameField(required=False)  # an empty name gets the same message as any other bad one

    def clean_name(self) -> str:
        _validate_name(name := str(self.cleaned_data["name"]))
        screen(name, of_a_player=False)
        return name


class RenewalForm(forms.Form):
    invite = forms.UUIDField(required=False)  # the link to replace
