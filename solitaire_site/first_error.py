"""Brings a refused form's error into view, also in a browser that runs no script."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from common.htmx import is_htmx

# Django's forms and ours mark errors alike. Players' text cannot match, since its quotes are escaped.
ERROR = b' class="errorlist'


class FocusFirstError:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_form = request.method == "POST" and not is_htmx(request)
        if is_form and response.get("Content-Type", "").startswith("text/html"):
            response.content = response.content.replace(ERROR, b' tabindex="-1" autofocus' + ERROR, 1)
        return response
