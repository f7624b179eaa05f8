"""Template tags: what pages tell the scripts of offline play."""

from typing import Any

from django import template
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from games.engine import VARIANTS
from games.engine.grades import Grade

register = template.Library()


@register.simple_tag
def offline_sync() -> str:
    """Attributes for install.js. A stored page is fetched again when its edition is no longer the site's."""
    edition = f"{get_language()}-{getattr(staticfiles_storage, 'manifest_hash', '')}"
    return format_html(' data-sync="{}" data-edition="{}"', static("js/offline/sync.js"), edition)


@register.inclusion_tag("offline/games.html")
def offline_games() -> dict[str, Any]:
    return {"variants": VARIANTS.values(), "grades": list(Grade)}
