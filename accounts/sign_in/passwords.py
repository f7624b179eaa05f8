from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _

from accounts.common.language import digits


class LongEnough(MinimumLengthValidator):
    """Django's message can have only Latin digits."""

    def get_error_message(self) -> str:
        return _("A password needs at least %(least)s characters.") % {"least": digits(self.min_length)}
