"""Links to share, and what search engines and chat apps read in a page's head."""

from functools import cache

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

from common.language import shared_link
from games.engine import VARIANTS
from games.engine.parts import folder_of

register = template.Library()
register.filter(shared_link)


@register.filter(name="origin")
def origin_of(request: HttpRequest) -> str:
    return str(settings.SITE_URL or f"{request.scheme}://{request.get_host()}")


@cache
def _has_picture(game: str) -> bool:
    return (folder_of(game) / "static/preview.jpg").exists()


@register.filter
def preview_picture(name: object) -> str:
    """Of a game or a variant, or else the site's own."""
    game = VARIANTS[str(name)].game if str(name) in VARIANTS else str(name or "")
    return static(f"games/{game}/preview.jpg" if game and _has_picture(game) else "icons/preview.png")
