"""`{% reuse a b %}…{% endreuse %}` renders its contents once for each language and each value of `a` and `b`.

Those must be plain values, and all that the contents depend on. Nothing is ever out of date, so nothing expires.
With `{% reuse a b unless c %}`, the contents are rendered afresh and not kept while `c` is true.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from accounts.templatetags.forms import csrf_token

KEPT = 512  # for each use of the tag
TOKEN_SLOT = "<!--token-->"  # players' text cannot match, since it is escaped


class Reuse(template.Node):
    def __init__(self, nodelist: NodeList, facts: list[FilterExpression], unless: FilterExpression | None) -> None:
        self.nodelist, self.facts, self.unless = nodelist, facts, unless
        self._box_for: Callable[[Hashable], list[str]] = lru_cache(KEPT)(lambda key: [])

    def render(self, context: template.Context) -> str:
        if self.unless and self.unless.resolve(context):
            return self.nodelist.render(context)
        box = self._box_for((get_language(), *[fact.resolve(context) for fact in self.facts]))
        if not box:
            html: str = self.nodelist.render(context)
            box.append(html.replace(csrf_token(context), TOKEN_SLOT) if '"csrfmiddlewaretoken"' in html else html)
        return mark_safe(box[0].replace(TOKEN_SLOT, csrf_token(context)) if TOKEN_SLOT in box[0] else box[0])


def reuse(parser: Parser, token: Token) -> Reuse:
    words = token.split_contents()[1:]
    words, unless = (words[:-2], parser.compile_filter(words[-1])) if "unless" in words else (words, None)
    nodelist = parser.parse(("endreuse",))
    parser.delete_first_token()
    return Reuse(nodelist, [parser.compile_filter(word) for word in words], unless)
