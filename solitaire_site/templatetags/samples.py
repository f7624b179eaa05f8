"""The notice on every page of a site that has sample players."""

from contextlib import suppress

from django import template
from django.db import Error
from django.template.loader import render_to_string

from solitaire_site.demo.samples import has_samples

register = template.Library()


@register.simple_tag(takes_context=True)
def sample_notice(context: template.Context) -> str:
    """The page for a fault, or for a request that was refused early, has no user and must ask no database."""
    with suppress(Error):  # a page that needs no database for anything else is still shown
        if hasattr(context.get("request"), "user") and has_samples():
            return render_to_string("parts/samples.html")
    return ""
