"""The first request of a form acts, and a repeat gets the same answer."""

import json
import logging
import re
import secrets
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.http import escape_leading_slashes

from common.redirects import PAGE_FIELD

from .models import SentForm

log = logging.getLogger(__name__)
Respond = Callable[[HttpRequest], HttpResponse]

# Django masks the token afresh for each page, so it is the key to one copy of a form.
TOKEN_FIELD = "csrfmiddlewaretoken"
EARLIER_KEY_FIELD = "form_key"  # from forms.js, for a form that is back because its answer was lost
# Names the browser, whose other cookies change as it signs in. It is marked when a form has been answered, and renewed
# when the next page arrives: whoever sends the form after that has gone back to it on purpose.
ROUND_COOKIE = "form_round"
ANSWERED = ".answered"
DOWNLOAD_COOKIE = "form_download"  # tells forms.js that no page is coming

LONGEST_WAIT = 2.0  # seconds for which a repeat may hold a thread
LOOK_EVERY = 0.1
PATIENCE = timedelta(seconds=20)  # ten waits; browsers follow 16 redirects or more


def act_once(request: HttpRequest, respond: Respond) -> HttpResponse:
    if request.method == "POST" and PAGE_FIELD in request.POST and (this_round := _round_of(request)):
        response = _once(request, respond, this_round)
    else:
        response = respond(request)
    if request.COOKIES.get(ROUND_COOKIE, "").endswith(ANSWERED) and _is_page(response):
        _set_round(response, secrets.token_hex(32))
    return response


def _once(request: HttpRequest, respond: Respond, this_round: str) -> HttpResponse:
    fingerprint, due = _fingerprint(request, this_round), time.monotonic() + LONGEST_WAIT
    while True:
        sent, first = SentForm.objects.claim(fingerprint)
        if first:
            return _act(request, respond, sent, this_round)
        if sent.status:
            return sent.answer()
        if time.monotonic() >= due:
            return _still_working(request, sent)
        time.sleep(LOOK_EVERY)


def _act(request: HttpRequest, respond: Respond, sent: SentForm, this_round: str) -> HttpResponse:
    response = respond(request)
    if response.get("Content-Disposition", "").startswith("attachment"):
        response.set_cookie(DOWNLOAD_COOKIE, "1", max_age=60, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
    try:
        if _is_redirect(response):
            _set_round(response, this_round + ANSWERED)
            sent.keep(response)
        else:  # refused, or a download: it can be sent again
            sent.delete()
    except Error as error:  # the form has been acted on, so the player must still get the answer
        log.warning("A form's answer was not kept: %s", type(error).__name__)
    return response


def _digest(*parts: object) -> str:
    return salted_hmac("sent form", json.dumps(parts), algorithm="sha256").hexdigest()


def _round_of(request: HttpRequest) -> str | None:
    """A browser's first round is named after its CSRF cookie. Without that, its form will be refused anyway."""
    if named := re.match(r"[0-9a-f]{64}", request.COOKIES.get(ROUND_COOKIE, "")):
        return named[0]
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return _digest(secret) if secret else None


def _set_round(response: HttpResponse, value: str) -> None:
    response.set_cookie(ROUND_COOKIE, value, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)


def _fingerprint(request: HttpRequest, this_round: str) -> str:
    """Neither the round nor the key is stored, so this gives no way to try guesses at a password among the fields."""
    key = request.POST.get(EARLIER_KEY_FIELD) or request.POST.get(TOKEN_FIELD)
    fields = [field for field in request.POST.lists() if field[0] not in (TOKEN_FIELD, EARLIER_KEY_FIELD, PAGE_FIELD)]
    return _digest(this_round, key, request.get_full_path(), sorted(fields))


def _is_redirect(response: HttpResponse) -> bool:
    return "Location" in response


def _is_page(response: HttpResponse) -> bool:
    """A server's error does not count, since the player has yet to see what their form did."""
    is_html = response.get("Content-Type", "").startswith("text/html")
    return is_html and not _is_redirect(response) and response.status_code < 500


def _still_working(request: HttpRequest, sent: SentForm) -> HttpResponse:
    if sent.age < PATIENCE:  # the browser sends the form again by itself, and others get the thread meanwhile
        return HttpResponseRedirect(escape_leading_slashes(request.get_full_path()), preserve_request=True)
    return HttpResponse(render_to_string("account/still_working.html"), status=503, headers={"Retry-After": "5"})
