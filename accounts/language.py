"""The player's language, and numbers and dates as it writes them."""

from datetime import date

import bikram_sambat
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.dateformat import format as format_date
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from .returning import go_back

_DEVANAGARI = str.maketrans("0123456789", "०१२३४५६७८९")
_SAMBAT_MONTHS = ("वैशाख", "जेठ", "असार", "साउन", "भदौ", "असोज", "कात्तिक", "मंसिर", "पुस", "माघ", "फागुन", "चैत")


def in_nepali() -> bool:
    return get_language() == "ne"


def digits(value: object) -> str:
    """Django has no local digits."""
    return str(value).translate(_DEVANAGARI) if in_nepali() else str(value)


def gregorian(day: date, form: str) -> str:
    return digits(format_date(day, form))


def sambat(day: date, form: str = "j F Y") -> str:
    """The Bikram Sambat date, for a page in Nepali. Its months come from tables, which cover only some years."""
    try:
        found = bikram_sambat.date.fromgregorian(day)
    except ValueError:
        return ""
    parts = {"j": found.day, "F": _SAMBAT_MONTHS[found.month - 1], "Y": found.year}
    return " ".join(digits(parts[part]) for part in form.split() if part in parts) if in_nepali() else ""


def both_dates(day: date, form: str = "l j F Y") -> str:
    return " · ".join(filter(None, [gregorian(day, form), sambat(day, form)]))


@require_safe
def switch(request: HttpRequest, language: str) -> HttpResponse:
    """A link rather than a form, so that error pages can offer it too. It sets only a cookie."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = go_back(request.GET.get("next", ""))
    lasting = {"max_age": settings.SESSION_COOKIE_AGE, "secure": settings.LANGUAGE_COOKIE_SECURE}
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, samesite="Lax", **lasting)
    return response
