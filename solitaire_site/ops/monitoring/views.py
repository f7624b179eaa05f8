from collections.abc import Callable
from dataclasses import asdict
from functools import wraps

from django.conf import settings
from django.contrib import admin
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from games.deals.pool import race_reserve

from .metrics import exposition
from .status import read_status

View = Callable[[HttpRequest], HttpResponse]


def _has_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    wanted = settings.METRICS_TOKEN
    return bool(wanted) and scheme.lower() == "bearer" and constant_time_compare(token.strip(), wanted)


def for_monitors(view: View) -> View:
    @never_cache
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if _has_token(request) or admin.site.has_permission(request):
            return view(request)
        refusal = "Sign in as staff, or send SOLITAIRE_METRICS_TOKEN as a bearer token.\n"
        return HttpResponseForbidden(refusal, content_type="text/plain")

    return guarded


@for_monitors
def status(request: HttpRequest) -> HttpResponse:
    try:
        now = read_status()
    except Error:
        return JsonResponse({"ok": False, "problems": ["The database does not answer."]}, status=503)
    answer = {"ok": not now.problems, "problems": now.problems} | asdict(now)
    return JsonResponse(answer, status=503 if now.problems else 200)


@for_monitors
def metrics(request: HttpRequest) -> HttpResponse:
    return HttpResponse(exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@admin.site.admin_view
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    now = read_status()
    context = {
        "title": "Status",
        "status": now,
        "searches": [(kind, size, now.longest_wait_seconds[kind]) for kind, size in now.queue.items()],
        "pool_size": settings.POOL_SIZE,
        "reserve": race_reserve(),
    }
    return render(request, "admin/status.html", admin.site.each_context(request) | context)
