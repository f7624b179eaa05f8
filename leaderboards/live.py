"""Parts of pages that update themselves. Each poll names the version that it has, and gets 204 if that still stands."""

import hashlib

from django.http import HttpRequest, HttpResponse


def version_of(*facts: object) -> str:
    return hashlib.blake2b(repr(facts).encode(), digest_size=6).hexdigest()


def is_poll(request: HttpRequest) -> bool:
    return "seen" in request.GET and "HX-Request" in request.headers


def unchanged(request: HttpRequest, version: str) -> HttpResponse | None:
    return HttpResponse(status=204) if is_poll(request) and request.GET["seen"] == version else None
