"""Bringing a player back to the page that they were on."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from .htmx import is_htmx

PAGE_FIELD = "form_page"
# Nobody wants to come back to these after signing in.
_ON_THE_WAY_IN = ("account_login", "account_signup", "account_inactive", "account_reset_password", "socialaccount")


def _ours(path: str) -> str:
    plain = path[:1] == "/" and len(path) < 500 and path.isprintable()
    return path if plain and url_has_allowed_host_and_scheme(path, None) else ""


def go_back(path: str) -> HttpResponse:
    """To a page of ours that a link or form has named, or else home."""
    return HttpResponseRedirect(_ours(path) or "/")


def page_of(request: HttpRequest) -> str:
    """The page that the player is on, or "". The address of a form or of a part of a page may not be one to open."""
    if request.method != "POST" and not is_htmx(request):
        return _ours(request.get_full_path())
    shown = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    return _ours(
        request.POST.get(PAGE_FIELD) or shown.removeprefix(f"{request.scheme}://{request.headers.get('Host')}")
    )


def destination_of(request: HttpRequest) -> str:
    """Where signing in from this page should lead, or "" for home."""
    name = request.resolver_match.url_name if request.resolver_match else None
    if name and name.startswith(_ON_THE_WAY_IN):
        return _ours(request.POST.get("next") or request.GET.get("next", ""))
    return "" if name == "home" else page_of(request)


def with_next(url: str, page: str) -> str:
    return f"{url}?{urlencode({'next': page}, safe='/')}" if page else url
