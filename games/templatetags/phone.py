"""What pages tell the scripts that keep games on the phone."""

from typing import Any

from django import template
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from accounts.players import owner_of
from games.engine import VARIANTS
from games.engine.grades import Grade

register = template.Library()


@register.simple_tag(takes_context=True)
def keeper(context: template.Context) -> str:
    """Attributes. An error page may have no request, or one that was refused before its player was known."""
    request = context.get("request")
    if not hasattr(request, "user"):
        return ""
    edition = f"{get_language()}-{getattr(staticfiles_storage, 'manifest_hash', '')}"
    marks = ' data-keeper="{}" data-owner="{}" data-edition="{}"'
    return format_html(marks, static("js/phone/keeper.js"), owner_of(context["request"]), edition)


@register.inclusion_tag("offline/games.html")
def games_on_the_phone() -> dict[str, Any]:
    return {"variants": VARIANTS.values(), "grades": list(Grade)}
