"""What a phone needs to keep the site on its home screen."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.language import NEPALI_PREFIX, site_name

from .ops.guards import POLICY

OFFLINE_FILES = [
    "css/base.css",
    "css/cards.css",
    "css/faces.css",
    "css/dark.css",
    "css/pages.css",
    "css/offline.css",
    "js/offline.js",
    "js/phone/list.js",
    "js/phone/games.js",
    "js/phone/safe.js",
    "js/table/sync/storage.js",
    "js/time.js",
    "icon.svg",
]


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
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker controls only the paths below its own."""
    context = {"files": [static(name) for name in OFFLINE_FILES], "policy": POLICY, "nepali": NEPALI_PREFIX}
    return render(request, "service-worker.js", context, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The worker keeps a copy in each language, so that the switch needs no connection."""
    language = request.GET.get("language")
    if language not in dict(settings.LANGUAGES):
        language = get_language()
    cookie = f"path=/; max-age={settings.SESSION_COOKIE_AGE}; samesite=lax"
    context = {
        "back": request.path,
        "cookie_name": settings.LANGUAGE_COOKIE_NAME,
        "cookie_terms": f"{cookie}; secure" if settings.LANGUAGE_COOKIE_SECURE else cookie,
    }
    with override(language):
        return render(request, "offline.html", context)
