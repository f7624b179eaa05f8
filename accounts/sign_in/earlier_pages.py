"""Signing in changes the CSRF secret. A tab that was open before can still start a deal or join a race.

A script could send the new token, but these forms work without one.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware import csrf

FORMER_SECRET = "former_csrf_secret"  # in the session
TOKEN_FIELD = "csrfmiddlewaretoken"
# What can change an account takes only the new secret, which nobody who used the browser before can know.
_GUARDED = ("/accounts/", "/admin/")


@receiver(user_logged_in)
def _keep_former_secret(request: HttpRequest, **kwargs: Any) -> None:
    request.session[FORMER_SECRET] = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _is_former(request: HttpRequest, token: str) -> bool:
    checks: Any = csrf  # Django has no public way to compare a masked token
    try:
        checks._check_token_format(token)
    except csrf.InvalidTokenFormat:
        return False
    return bool(checks._does_token_match(token, request.session.get(FORMER_SECRET, "")))


def accept_earlier_page(request: HttpRequest) -> None:
    """Gives such a form the new token. Django then makes all its checks, that of the origin too."""
    is_guarded = request.path.startswith(_GUARDED) and request.path != "/accounts/preferences/"
    if request.method == "POST" and not is_guarded and _is_former(request, request.POST.get(TOKEN_FIELD, "")):
        fields: Any = request.POST.copy()
        fields[TOKEN_FIELD] = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        request.POST = fields
