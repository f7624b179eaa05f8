"""Tags and filters that every template has."""

from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from accounts import language
from games import markup, words
from games.engine import VARIANTS, Variant

from .reuse import reuse

register = template.Library()
register.tag(reuse)


@register.simple_tag
def cards(notation: str) -> SafeString:
    return mark_safe("".join(map(markup.picture, notation.split())))


@register.simple_tag
def icon(name: str) -> SafeString:
    return mark_safe(f'<svg class="icon" aria-hidden="true"><use href="#{name}"/></svg>')


@register.filter
def variant_name(variant: Variant | str) -> str:
    return words.variant_name(VARIANTS[str(variant)])


@register.filter
def game_name(game: str) -> str:
    return str(words.GAME_NAMES[game])


@register.filter
def game_pitch(game: str) -> str:
    return str(words.GAME_PITCHES[game])


@register.filter
def precise_clock(ms: int) -> str:
    return words.clock_text(ms, tenths=True)


register.filter("digits", language.digits)
register.filter("gregorian", language.gregorian, expects_localtime=True)
register.filter("sambat", language.sambat)
register.filter("both_dates", language.both_dates, expects_localtime=True)
register.filter("moves", words.moves_text)
register.filter("piles", words.piles_text)
register.filter("clock", words.clock_text)
register.filter("setting_name", words.setting_name)


@register.simple_tag
@cache
def table_script() -> SafeString:
    """Names every module at once: finding them import by import costs a round trip for each level."""
    modules = sorted(f"js/table/{path.name}" for path in (settings.ASSETS / "static/js/table").glob("*.js"))
    urls = [(static(module),) for module in [*modules, "js/time.js"]]
    links = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    in_order = [(static("js/older.js"),), (static("js/table/main.js"),)]
    return links + format_html_join("", '<script type="module" src="{}"></script>', in_order)
