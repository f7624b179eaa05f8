"""A suspended account is not signed in, but its phones still remember it, and so can be told."""

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User


def is_suspended(request: HttpRequest) -> bool:
    if request.user.is_authenticated or not (account := request.session.get(SESSION_KEY)):
        return False
    return User.objects.filter(pk=account, is_active=False).exclude(username=None).exists()


@require_POST
def go_on_as_guest(request: HttpRequest) -> HttpResponse:
    """Signing out would also lose the games that have been played as a guest meanwhile."""
    if is_suspended(request):
        for key in (SESSION_KEY, BACKEND_SESSION_KEY, HASH_SESSION_KEY):
            request.session.pop(key, None)
    return redirect("home")
