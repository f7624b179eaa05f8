"""Preferences that were changed with no connection.

preferences.js leaves them in a cookie, so they arrive with the next page asked for, and before anybody else signs in.
"""

from django.http import HttpRequest, HttpResponse, QueryDict

from accounts.players import ensure_player
from common.htmx import is_htmx
from common.limits import TooMany

from .choices import PreferencesForm

COOKIE = "unsent_preferences"


def save(request: HttpRequest) -> bool:
    """Whether the request had any, and they have been dealt with."""
    # While a page is open its script does the saving, and a slow move could bring an older choice.
    if COOKIE not in request.COOKIES or is_htmx(request):
        return False
    try:
        _save(request, QueryDict(request.COOKIES[COOKIE]))
    except TooMany:
        return False
    return True


def forget(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")


def _save(request: HttpRequest, unsent: QueryDict) -> None:
    if unsent.get("account") != str(request.user.pk or ""):  # from a tab that somebody else left open
        return
    form = PreferencesForm(unsent)
    form.is_valid()  # it holds only what was changed, so some fields may be missing
    if changed := {name: value for name, value in form.cleaned_data.items() if name in unsent}:
        ensure_player(request).remember(**changed)
