"""Who is playing: the signed-in account, or the guest whom the session remembers."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from .limits import Limit
from .models import User
from .signals import guest_joined

GUEST = "guest"
NEW_GUESTS = Limit("guests", gettext_lazy("Too many new players have come from this address."), 0, 1200)


def player_id(request: HttpRequest) -> int | None:
    """Enough to find a player's games, without loading a guest."""
    return request.user.pk or request.session.get(GUEST)


def find_player(request: HttpRequest) -> User | None:
    """None for a visitor who has not played yet: looking at pages stores nothing."""
    if isinstance(request.user, User):
        return request.user
    guest = request.session.get(GUEST)
    return User.objects.filter(pk=guest, username=None).first() if guest else None


def ensure_player(request: HttpRequest) -> User:
    """Never call this in a transaction that may be rolled back: the session would keep an id that is free again."""
    player = find_player(request)
    if player is None:
        NEW_GUESTS.count(request)
        player = User.objects.create_user()
        request.session[GUEST] = player.pk
    return player


def lock_player(player: User) -> None:
    """Queue this transaction behind others that start or hand over the same player's games."""
    User.objects.select_for_update(no_key=True).filter(pk=player.pk).first()


@receiver(user_logged_in)
def join_account(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if not (guest_id := request.session.pop(GUEST, None)):
        return
    with transaction.atomic():
        lock_player(user)
        if guest := User.objects.select_for_update().filter(pk=guest_id, username=None).first():
            guest_joined.send(User, guest=guest, account=user)
            user.remember(**guest.preferences | user.preferences)
            guest.delete()
