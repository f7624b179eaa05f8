import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.moderation.suspension import is_suspended

from .ops import outages
from .ops.health import site_health
from .ops.logs import is_outage


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if trouble := site_health.trouble():
        return HttpResponse(f"{trouble}\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


@ensure_csrf_cookie
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A suspended player is signed out, and so no longer finds their own games."""
    if hasattr(request, "user") and is_suspended(request):
        return render(request, "account/account_inactive.html", status=404)
    return defaults.page_not_found(request, exception)


def unavailable() -> HttpResponse:
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})


def server_error(request: HttpRequest) -> HttpResponse:
    if (error := sys.exception()) and is_outage(error):
        outages.note(error)
        return unavailable()
    return defaults.server_error(request)
