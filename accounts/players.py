"""Who is playing: the signed-in account, or the guest whom the session remembers."""

import logging
from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from .common.htmx import is_htmx
from .common.limits import Limit
from .common.locks import lock_players
from .guests import merge
from .models import User
from .sessions import GUEST

log = logging.getLogger(__name__)
NEW_GUESTS = Limit("guests", gettext_lazy("Too many new players have come from this address."), 0, 1200)
# How long a request works at a guest's joining. The account's next pages do the rest, or else the nightly job.
SIGN_IN_SECONDS, PAGE_SECONDS = 3.0, 1.0


def player_id(request: HttpRequest) -> int | None:
    """Enough to find a player's games, without loading a guest."""
    _catch_up(request)
    return request.user.pk or request.session.get(GUEST)


def find_player(request: HttpRequest) -> User | None:
    """None for a visitor who has not played yet: looking at pages stores nothing."""
    _catch_up(request)
    if isinstance(request.user, User):
        return request.user
    if not (guest_id := request.session.get(GUEST)):
        return None
    fetched: dict[int, User | None] = vars(request).setdefault("_guests", {})  # a view asks, and then its template
    if guest_id not in fetched:
        fetched[guest_id] = User.objects.filter(pk=guest_id, username=None).first()
    return fetched[guest_id]


def ensure_player(request: HttpRequest) -> User:
    """Never call this in a transaction that may be rolled back: the session would keep an id that is free again."""
    player = find_player(request)
    if player is None:
        NEW_GUESTS.count(request)
        player = User.objects.create_user()
        request.session[GUEST] = player.pk
        vars(request).pop("_guests", None)  # SQLite may give the id of a guest who has gone
    return player


def lock_player(player: User) -> None:
    """Queue this transaction behind others that start or hand over the same player's games."""
    lock_players(player.pk)


@receiver(user_logged_in)
def join_account(request: HttpRequest, user: User, **kwargs: Any) -> None:
    _claim_guest(request, user)
    _join_awaited(user, SIGN_IN_SECONDS)


def _claim_guest(request: HttpRequest, account: User) -> None:
    if guest_id := request.session.pop(GUEST, None):
        merge.promise(guest_id, account.pk)
        account.refresh_from_db(fields=["preferences"])


def _join_awaited(account: User, seconds: float) -> None:
    if awaited := account.preferences.get(merge.AWAITED):
        try:
            for guest_id in awaited:
                merge.join(guest_id, account.pk, seconds / len(awaited))
        except (OperationalError, InterfaceError) as error:  # the promise is stored, so the request can go on
            log.warning("A guest's joining was cut short: %r", error)
        account.refresh_from_db(fields=["preferences"])


def opens_a_page(request: HttpRequest) -> bool:
    """Scripts and the service worker accept anything, and nobody would see a message in what they fetch."""
    wants_html = "text/html" in request.headers.get("Accept", "text/html")
    return request.method == "GET" and wants_html and not is_htmx(request)


def _catch_up(request: HttpRequest) -> None:
    """Once for each whole page that an account opens: go on with any joining, and say what has joined."""
    account = request.user
    if not isinstance(account, User):
        return
    if GUEST not in request.session and account.preferences.keys().isdisjoint(merge.NOTES):
        return
    if not opens_a_page(request) or hasattr(request, "caught_up"):
        return
    request.caught_up = True  # type: ignore[attr-defined]
    _claim_guest(request, account)  # the phone played as one while the account was suspended
    _join_awaited(account, PAGE_SECONDS)
    if sentences := merge.take_news(account.pk):
        messages.info(request, " ".join(sentences))
    account.refresh_from_db(fields=["preferences"])
