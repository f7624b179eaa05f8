"""Telling a page's own request for a part from the opening of a page."""

from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]  # django-htmx's middleware sets it
