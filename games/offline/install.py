"""What a browser installs: the manifest, the service worker, and the home page that it shows with no connection."""

import re
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.preferences.choices import DEFAULTS
from common.language import NEPALI_PREFIX, site_name
from common.modules import with_imports

_STYLE_OR_ICON = re.compile(r'<link rel="(?:stylesheet|icon)" href="([^"]+)"')


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("192", "192", "any"), ("512", "512", "any"), ("maskable", "512", "maskable")]
    fields = {
        "name": site_name(),
        "lang": get_language(),
        "description": _("The same solitaire deal for everybody in Nepal, every day."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f5a3c",
        "theme_color": "#8e1626",
        "icons": [
            {"src": static(f"icons/{name}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in icons
        ],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest, policy: str) -> HttpResponse:
    """Served from the root, since a worker controls only the paths below its own.

    `policy` is the site's Content-Security-Policy, which the worker gives to the tables that it serves.
    """
    context = {"files": _files_of_home(), "policy": policy, "nepali": NEPALI_PREFIX}
    return render(request, "offline/service-worker.js", context, content_type="text/javascript")


@cache
def _files_of_home() -> list[str]:
    page = render_to_string("offline/home.html", {"preferences": DEFAULTS, **_language_switch()})
    return [*_STYLE_OR_ICON.findall(page), *map(static, with_imports("js/offline/home.js"))]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The worker keeps a copy in each language, so that the switch needs no connection."""
    language = request.GET.get("language")
    if language not in dict(settings.LANGUAGES):
        language = get_language()
    with override(language):
        return render(request, "offline/home.html", _language_switch())


def _language_switch() -> dict[str, str]:
    cookie = f"path=/; max-age={settings.SESSION_COOKIE_AGE}; samesite=lax"
    return {
        "back": reverse("offline"),
        "cookie_name": settings.LANGUAGE_COOKIE_NAME,
        "cookie_terms": f"{cookie}; secure" if settings.LANGUAGE_COOKIE_SECURE else cookie,
    }
