from django.http import HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(path: str) -> HttpResponse:
    """To a page of ours that a link or form has named, or else home."""
    ours = path[:1] == "/" and len(path) < 500 and url_has_allowed_host_and_scheme(path, None)
    return HttpResponseRedirect(path if ours else "/")
