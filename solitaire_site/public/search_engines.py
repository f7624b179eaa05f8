"""robots.txt and the sitemap. Pages that are not in the sitemap say `noindex` themselves."""

from typing import Any

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from common.language import public_url
from games.engine import GAMES
from solitaire_site.templatetags.sharing import origin_of

# No page is closed: a search engine must fetch one to read its `noindex`, and a chat app to show its preview.
_CLOSED = "/language/"


class _PublicPages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = True

    def __init__(self, origin: str) -> None:
        self.protocol, self._domain = origin.split("://")

    def get_domain(self, site: Any = None) -> str:
        return self._domain

    def items(self) -> list[tuple[str, ...]]:
        games = [(page, game) for game in GAMES for page in ("game", "rules")]
        return [("home",), *games, ("about",), ("privacy",), ("terms",)]

    def location(self, item: tuple[str, ...]) -> str:
        return public_url(*item)


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, {"public": _PublicPages(origin_of(request))})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", f"Disallow: {_CLOSED}", f"Sitemap: {origin_of(request)}/sitemap.xml"]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
