"""What is done around every view, for forms and for the player. `ops/guards.py` comes before both."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.owner import name_owner
from accounts.preferences import unsent
from accounts.sign_in.earlier_pages import accept_earlier_page
from accounts.sign_in.recovery_codes import keep_code_out_of_caches
from common.htmx import is_htmx
from common.repeats.acting_once import act_once

from .players.catching_up import catch_up

# Django's forms and ours mark errors alike. Players' text cannot match, since its quotes are escaped.
_ERROR = b' class="errorlist'


class Forms:
    """It goes outside the session's and CSRF's middleware, to see their cookies and to spare a repeat their checks."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_htmx(request):  # a repeated move is known by its `seq`
            return self.get_response(request)
        response = act_once(request, self.get_response)
        if request.method == "POST":
            _focus_first_error(response)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> None:
        """By now there is a session, and the CSRF token has yet to be checked."""
        accept_earlier_page(request)


def _focus_first_error(response: HttpResponse) -> None:
    """forms.js does this too, but a browser that runs no script would leave the error out of view."""
    if response.get("Content-Type", "").startswith("text/html"):
        response.content = response.content.replace(_ERROR, b' tabindex="-1" autofocus' + _ERROR, 1)
        response["Content-Length"] = len(response.content)


class Player:
    """Brings the player up to date before the view, and their browser after it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        catch_up(request)
        saved_preferences = unsent.save(request)
        response = self.get_response(request)
        keep_code_out_of_caches(request, response)
        if response.status_code < 500:  # after an error Django saves no session
            name_owner(request, response)
            if saved_preferences:
                unsent.forget(response)
        return response
