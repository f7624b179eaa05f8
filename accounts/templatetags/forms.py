"""Built in, so that every form and page has these without asking."""

from django import template
from django.conf import settings
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html

from accounts.mail.links import sends_mail
from accounts.moderation.suspension import is_suspended
from accounts.players import opens_a_page
from accounts.sign_in.google import refuses_browser
from accounts.sign_in.recovery_codes import code_to_show
from common import language, redirects

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's own tag, with the address of the form's page. That field also has `act_once` look after the form."""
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


@register.simple_tag(takes_context=True)
def account_notices(context: template.Context) -> dict[str, object]:
    """What every page says until the player has answered it."""
    request = context.get("request")
    if not (request and hasattr(request, "user") and opens_a_page(request)):
        return {"code": None, "suspended": False, "renamed": False}
    return {
        "code": code_to_show(request),
        "suspended": is_suspended(request),
        "renamed": request.user.is_authenticated and request.user.may_choose_name,
    }


@register.simple_tag
def offers_google() -> bool:
    return bool(settings.GOOGLE_SERVER)


register.simple_tag(sends_mail)
register.filter("refused_by_google", refuses_browser)
register.filter(language.grouped)
register.simple_tag(language.site_name)
register.simple_tag(language.public_url)
