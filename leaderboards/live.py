"""Parts of pages that update themselves. Each poll names the version that it has, and gets 204 if that still stands."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language
from django_htmx.http import HttpResponseClientRedirect

from accounts.players import player_id
from common.htmx import is_htmx


def version_of(*facts: object) -> str:
    return hashlib.blake2b(repr(facts).encode(), digest_size=6).hexdigest()


def frame_of(request: HttpRequest, *facts: object) -> str:
    """An ending for a version, naming what the page around the part shows: who is looking, and these facts."""
    return "." + version_of(player_id(request), get_language(), facts)


def is_poll(request: HttpRequest) -> bool:
    return "seen" in request.GET and is_htmx(request)


def unchanged(request: HttpRequest, version: str) -> HttpResponse | None:
    """The answer to a poll that needs no new part: 204, or the whole page again if its frame is out of date."""
    if not is_poll(request):
        return None
    seen = request.GET["seen"]
    if seen.partition(".")[2] not in ("", version.partition(".")[2]):
        return HttpResponseClientRedirect(request.path)
    return HttpResponse(status=204) if seen == version else None


def live_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that polls its own address. A poll that is turned away opens the page, which says why."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not is_poll(request):
            return view(request, *args, **kwargs)
        try:
            response = view(request, *args, **kwargs)
        except Http404:
            return HttpResponseClientRedirect(request.path)
        return HttpResponseClientRedirect(request.path) if 300 <= response.status_code < 500 else response

    return guarded
