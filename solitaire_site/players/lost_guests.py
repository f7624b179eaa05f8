"""Guests whose games nobody can reach, as far as their notes and the stored sessions show."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from accounts.sessions import GUEST, SessionStore
from common.batches import each_of
from games.models import Game

from .joining import JOINS, promised_guests

# allauth puts these in the session just before it signs a player in, and up. A guest's session that has one, and no
# account, was made by a request that then failed, so its key never reached the browser.
SIGNING_IN, SIGNING_UP = "account_authentication_methods", "account_verified_email"
LONGEST_SIGN_UP = timedelta(seconds=5)


def stranded_guests() -> Iterator[tuple[User, str]]:
    """Each with the reason."""
    promised = list(promised_guests().values_list("pk", flat=True))
    played = Exists(Game.objects.filter(player=OuterRef("pk"), moves__gt=0))
    guests = User.objects.filter(played, username=None, is_active=True).exclude(preferences__has_key=JOINS)
    # Before the sessions are read, or a guest who arrives in between would seem to have none.
    unreached = set(guests.values_list("pk", flat=True))
    failed, all_read = dict[int, str](), True
    for session in each_of(Session.objects.filter(expire_date__gt=timezone.now())):
        if (data := _read(session)) is None:
            all_read = False
        elif GUEST in data and SESSION_KEY not in data and (SIGNING_IN in data or SIGNING_UP in data):
            failed[data[GUEST]] = _failure(session, data)
        else:
            unreached.discard(data.get(GUEST, 0))
    for pk in sorted(unreached if all_read else unreached & failed.keys()):
        if guest := guests.filter(pk=pk).first():
            yield guest, failed.get(pk, "no session leads to them")
    for pk in promised:
        guest = promised_guests().filter(pk=pk).first()
        if guest and (account := User.objects.filter(pk=guest.preferences[JOINS]).first()):
            yield guest, f"their joining {account} is unfinished"


def _read(session: Session) -> dict[str, Any] | None:
    """None if it was signed with another secret key."""
    try:
        data: dict[str, Any] = signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return None
    return data


def _failure(session: Session, data: dict[str, Any]) -> str:
    if SIGNING_IN in data:
        name = data[SIGNING_IN][-1].get("username")
        return f"signing in as {name} failed" if name else "signing in failed"
    at = session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    made = User.objects.exclude(username=None).filter(date_joined__range=(at - LONGEST_SIGN_UP, at))
    names = " or ".join(map(str, made.order_by("-date_joined")))
    return f"signing up failed, perhaps as {names}" if names else "signing up failed"
