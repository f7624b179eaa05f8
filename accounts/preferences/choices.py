"""How a player likes the table. Kept with the player, guest or account."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from accounts.players import find_player


class PreferencesForm(forms.Form):
    left_handed = forms.BooleanField(label=_("Left-handed layout"), required=False)
    four_colours = forms.BooleanField(label=_("Four-colour suits"), required=False)
    hide_clock = forms.BooleanField(label=_("Hide the clock"), required=False)
    sounds = forms.BooleanField(label=_("Quiet sounds"), required=False)
    theme = forms.ChoiceField(
        label=_("Theme"),
        choices=[("auto", _("Automatic")), ("light", _("Light")), ("dark", _("Dark"))],
        widget=forms.RadioSelect,
    )
    back = forms.ChoiceField(
        label=_("Card back"),
        choices=[("crimson", _("Crimson")), ("dhaka", _("Dhaka")), ("himal", _("Himal")), ("marigold", _("Marigold"))],
        widget=forms.RadioSelect,
    )


DEFAULTS: dict[str, Any] = {"theme": "auto", "back": "crimson"}


def preferences_of(request: HttpRequest) -> dict[str, Any]:
    player = find_player(request) if hasattr(request, "user") else None  # it has none if it was refused early
    return DEFAULTS | (player.preferences if player else {})


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "preferences": SimpleLazyObject(lambda: preferences_of(request)),
        "preferences_form": lambda: PreferencesForm(initial=preferences_of(request)),
    }
