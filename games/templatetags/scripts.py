"""The scripts that a table's page names."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from common.modules import with_imports
from games.engine.parts import folder_of

register = template.Library()


def _own_module(game: str) -> str:
    return f"games/{game}/table.js" if (folder_of(game) / "static/table.js").exists() else ""


@register.filter
def own_script(game: str) -> str:
    """The address of a game's table.js, if it has one."""
    return static(name) if (name := _own_module(game)) else ""


@register.simple_tag
@cache
def table_script(game: str, offline: bool = False, main: str = "js/table/main.js") -> SafeString:
    """Names every module at once.

    Finding them import by import costs a round trip for each level, and a page is stored with only the files it names.
    """
    marks = {}  # by which `main` finds the modules that only some tables have
    if own := _own_module(game):
        marks[own] = " data-hooks"
    if offline:
        marks["js/offline/play/game.js"] = " data-offline"
    links = [(static(name), marks.get(name, "")) for name in with_imports(main, *marks)]
    in_order = [(static("js/older.js"),), (static(main),)]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}"{}>', links)
    return preloads + format_html_join("", '<script type="module" src="{}"></script>', in_order)
