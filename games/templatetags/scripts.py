"""The scripts that a page names."""

from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.parts import folder_of

# What the table imports from outside its folder. A page works offline only if it names all that it needs.
_COPY_MODULES = [f"js/phone/{name}.js" for name in ("games", "locks", "look", "pages", "safe")]
_OFFLINE_MODULES = ["js/offline-deal/deal.js", "js/offline-deal/ending.js"]

register = template.Library()


@register.filter
def own_script(game: str) -> str:
    """The address of a game's table.js, if it has one."""
    return static(f"games/{game}/table.js") if (folder_of(game) / "static/table.js").exists() else ""


@register.simple_tag
@cache
def table_script(game: str = "", offline: bool = False, main: str = "js/table/main.js") -> SafeString:
    """Names every module at once: finding them import by import costs a round trip for each level."""
    root = settings.ASSETS / "static"
    modules = sorted(path.relative_to(root).as_posix() for path in (root / "js/table").rglob("*.js"))
    modules += ["js/time.js", *_COPY_MODULES, *(_OFFLINE_MODULES if offline else ())]
    links = format_html_join("", '<link rel="modulepreload" href="{}">', [(static(module),) for module in modules])
    if offline:
        links += format_html('<link rel="modulepreload" href="{}" data-offline>', static("js/offline-deal/game.js"))
    if script := game and own_script(game):
        links += format_html('<link rel="modulepreload" href="{}" data-hooks>', script)
    in_order = [(static("js/older.js"),), (static(main),)]
    return links + format_html_join("", '<script type="module" src="{}"></script>', in_order)
