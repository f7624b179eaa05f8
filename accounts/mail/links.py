"""Links in mails. A request can name any host, so the host comes from the settings alone."""

import logging
from ipaddress import ip_address

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from accounts.models import User

log = logging.getLogger(__name__)
PUBLIC_NAME, SUBDOMAINS, NUMBER, SHORT_NAME, LOOPBACK = range(5)  # the likeliest to reach the site first


def _kind(host: str) -> int:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        if host.lstrip(".") == "localhost":
            return LOOPBACK
        return SUBDOMAINS if host.startswith(".") else PUBLIC_NAME if "." in host else SHORT_NAME
    return LOOPBACK if address.is_loopback or address.is_unspecified else NUMBER


def site_address(request: HttpRequest) -> str:
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host = min((each.lower() for each in settings.ALLOWED_HOSTS if each != "*"), key=_kind, default="localhost")
    if unnamed := _kind(host) == LOOPBACK and "*" in settings.ALLOWED_HOSTS:
        log.warning("A link in a mail leads to %s. Set SOLITAIRE_URL to the site's address.", host)
    scheme = "https" if settings.HTTPS or request.is_secure() else "http"
    # The server's own port belongs in the link unless a proxy or a port mapping stands in front.
    port = str(request.META["SERVER_PORT"])
    direct = unnamed or split_domain_port(request.get_host())[1] == port
    return f"{scheme}://{host.lstrip('.')}{f':{port}' if direct else ''}"


def reset_path(account: User) -> str:
    link = {"uidb36": user_pk_to_url_str(account), "key": default_token_generator.make_token(account)}
    return reverse("account_reset_password_from_key", kwargs=link)


def confirmation_path(address: EmailAddress) -> str:
    return reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key])


def sends_mail() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"
