"""What friends call a guest in a race or a challenge."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User
from accounts.moderation.screening import validate_new_name
from accounts.names import NameField
from accounts.players import ensure_player
from common.fields import valid_data


class NicknameForm(forms.Form):
    nickname = NameField(required=False, validators=[validate_new_name])


def named_player(request: HttpRequest) -> User:
    """The player, keeping any nickname that the form has. Raises ValidationError for one that is not a name."""
    nickname = valid_data(NicknameForm(request.POST))["nickname"]
    player = ensure_player(request)
    if nickname and player.is_guest:
        player.remember(nickname=nickname)
    return player


def problem_text(error: ValidationError) -> str:
    return " ".join(error.messages)
