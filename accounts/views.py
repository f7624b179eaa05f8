from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from common.htmx import is_htmx
from common.redirects import go_back

from .mail.confirming import waiting_address
from .models import RecoveryCode
from .players import ensure_player
from .preferences.choices import PreferencesForm
from .sign_in.ways_in import has_google


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    context = {
        "waiting": waiting_address(player),
        "has_code": RecoveryCode.objects.filter(account=player).exists(),
        "has_google": has_google(player),
    }
    return render(request, "account/account.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/preferences.html")
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        return render(request, "account/preferences.html", {"preferences_form": form}, status=400)
    ensure_player(request).remember(**form.changes())
    return HttpResponse(status=204) if is_htmx(request) else go_back(request.POST.get("next", ""))
