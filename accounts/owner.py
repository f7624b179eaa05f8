"""Tells scripts who is playing, so that the games which they keep in the browser reach nobody else.

It is a cookie, since a page may be an old one that Back or the service worker has brought out.
"""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse

from .sessions import GUEST

COOKIE = "owner"


def owner_of(request: HttpRequest) -> str:
    """Empty for a visitor who has not played yet."""
    account, guest = request.session.get(SESSION_KEY), request.session.get(GUEST)
    return f"account-{account}" if account else f"guest-{guest}" if guest else ""


def name_owner(request: HttpRequest, response: HttpResponse) -> None:
    if request.session.accessed and (owner := owner_of(request)) != request.COOKIES.get(COOKIE, ""):
        age = settings.SESSION_COOKIE_AGE if owner else 0
        response.set_cookie(COOKIE, owner, max_age=age, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
