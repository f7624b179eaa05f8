from django import template

from leaderboards.boards.markup import bars_html, rows_html

register = template.Library()
register.simple_tag(rows_html)
register.filter(bars_html)
