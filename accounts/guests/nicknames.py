"""What friends call a guest in a race or a challenge."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User
from accounts.names import tidy_name, validate_name
from accounts.players import ensure_player


def named_player(request: HttpRequest) -> User:
    """The player, keeping any nickname that the form has. Raises ValidationError for one that is not a name."""
    if nickname := tidy_name(request.POST.get("nickname", "")):
        validate_name(nickname)
    player = ensure_player(request)
    if nickname and player.is_guest:
        player.remember(nickname=nickname)
    return player


def problem_text(error: ValidationError) -> str:
    return " ".join(error.messages)
