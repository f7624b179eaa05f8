"""What the site is, what it stores, and its terms. Each figure comes from the code that keeps to it."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.fields import cleaned
from solitaire_site.cleanup import GUESTS_KEPT


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    context = {
        "operator": settings.OPERATOR,
        "contact": settings.CONTACT,
        "contact_link": _link_to(settings.CONTACT),
        "guest_days": GUESTS_KEPT.days,
        "session_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "backups": settings.BACKUPS_KEPT,
    }
    return render(request, f"public/{name}.html", context)


def _link_to(contact: str) -> str:
    if cleaned(forms.EmailField(), contact):
        return f"mailto:{contact}"
    return contact if contact.startswith(("https://", "http://")) else ""
