"""What pages tell the scripts that keep games on the phone."""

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
def keeper() -> str:
    """Attributes. A kept page is fetched again when its edition is no longer the site's."""
    edition = f"{get_language()}-{getattr(staticfiles_storage, 'manifest_hash', '')}"
    return format_html(' data-keeper="{}" data-edition="{}"', static("js/phone/keeper.js"), edition)


@register.inclusion_tag("offline/games.html")
def games_on_the_phone() -> dict[str, Any]:
    return {"variants": VARIANTS.values(), "grades": list(Grade)}
