from django import forms
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.language import digits

PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common password.")


class LongEnough(MinimumLengthValidator):
    """Django's message can have only Latin digits."""

    def get_error_message(self) -> str:
        return _("A password needs at least %(least)s characters.") % {"least": digits(self.min_length)}


def new_password_field() -> forms.CharField:
    typed = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=gettext_lazy("New Password"), help_text=PASSWORD_HELP, strip=False, widget=typed)
