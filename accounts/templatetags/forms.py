"""Built in, so that every form and page has these without asking."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html

from accounts.common import redirects

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's own tag, with the address of the form's page. That field also has `ActOnce` look after the form."""
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        redirects.PAGE_FIELD,
        this_page(context),
    )


@register.simple_tag(takes_context=True)
def this_page(context: template.Context) -> str:
    """Some error pages are rendered without a request."""
    return redirects.page_of(context["request"]) if "request" in context else ""


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    page = redirects.destination_of(context["request"]) if "request" in context else ""
    return redirects.with_next(reverse("account_login"), page)
