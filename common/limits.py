"""Limits on how often things are done. docs/operating.md lists them."""

import time
from dataclasses import dataclass
from ipaddress import ip_network

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from .language import digits


class TooMany(Exception):
    def __init__(self, reason: str, seconds: int) -> None:
        super().__init__(reason)
        self.seconds = seconds


@dataclass(frozen=True)
class Limit:
    """So many in each minute. A school or a mobile carrier puts many players behind one address."""

    name: str
    too_many: Promise
    for_a_player: int
    for_an_address: int

    def count(self, request: HttpRequest, player: int | None = None) -> None:
        """Raises TooMany past the limit. What one player is refused does not count against their address."""
        if player is not None:
            self._count(str(player), self.for_a_player)
        address = get_adapter().get_client_ip(request)
        # One IPv6 subscriber has a whole /64.
        network = ip_network((address, 64), strict=False) if ":" in address and "." not in address else address
        self._count(f"from-{network}", self.for_an_address)

    def _count(self, who: str, most: int) -> None:
        minute, second = divmod(int(time.time()), 60)
        key = f"limit:{self.name}:{who}:{minute}"
        try:
            count = 1 if cache.add(key, 1, 120) else cache.incr(key)
        except ValueError:  # the count was dropped just now
            return
        if count > most:
            wait = _("The limit is %(most)s a minute. Try again in %(seconds)s seconds.")
            raise TooMany(
                f"{self.too_many} {wait % {'most': digits(most), 'seconds': digits(60 - second)}}", 60 - second
            )
