"""Nepali addresses. Django's `i18n_patterns` would make every other address English, whatever a player has chosen."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from common.language import NEPALI_PREFIX, SHARED_IN, keep_language


def _is_nepali(request: HttpRequest) -> bool:
    """A link that was shared in Nepali opens so, unless its reader has chosen a language."""
    is_shared = request.GET.get(SHARED_IN) == "ne" and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES
    return is_shared or request.path.startswith(f"{NEPALI_PREFIX}/")


class ChooseLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if _is_nepali(request):
            translation.activate("ne")
            request.LANGUAGE_CODE = "ne"

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        """Somebody who arrives in Nepali, and has never chosen, goes on to the table in Nepali."""
        if _is_nepali(request) and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            keep_language(response, "ne")
        return super().process_response(request, response)
