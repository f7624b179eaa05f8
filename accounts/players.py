"""Who is playing: the signed-in account, or the guest whom the session remembers."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from common.htmx import is_htmx
from common.limits import Limit

from .locks import lock_players
from .models import User
from .sessions import GUEST

NEW_GUESTS = Limit("guests", gettext_lazy("Too many new players have come from this address."), 0, 1200)


def player_id(request: HttpRequest) -> int | None:
    """Enough to find a player's games, without loading a guest."""
    return request.user.pk or request.session.get(GUEST)


def find_player(request: HttpRequest) -> User | None:
    """None for a visitor who has not played yet: looking at pages stores nothing."""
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


def opens_a_page(request: HttpRequest) -> bool:
    """Scripts and the service worker accept anything, and nobody would see a message in what they fetch."""
    wants_html = "text/html" in request.headers.get("Accept", "text/html")
    return request.method == "GET" and wants_html and not is_htmx(request)
