"""A browser that keeps offline deals has a name, in a cookie."""

import re
import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "phone"  # install.js looks for it


def phone_of(request: HttpRequest) -> str:
    named = request.COOKIES.get(COOKIE, "")
    return named if re.fullmatch("[0-9a-f]{32}", named) else secrets.token_hex(16)


def name_phone(response: HttpResponse, phone: str) -> HttpResponse:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, phone, max_age=age, samesite="Lax", secure=secure)
    return response
