from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_safe

from .players import ensure_player
from .preferences import PreferencesForm


def go_back(request: HttpRequest) -> HttpResponse:
    """To the page of ours that the form names in `next`."""
    path = request.POST.get("next", "")
    return redirect(path if path[:1] == "/" and url_has_allowed_host_and_scheme(path, None) else "/")


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html")


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/preferences.html")
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        return render(request, "account/preferences.html", {"preferences_form": form}, status=400)
    ensure_player(request).remember(**form.cleaned_data)
    return HttpResponse(status=204) if request.headers.get("HX-Request") else go_back(request)
