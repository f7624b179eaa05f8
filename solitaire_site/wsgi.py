import os
import re
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

from .ops.outages import DatabaseTimeLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")

_django = get_wsgi_application()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    # Requests are UTF-8. Django would decode with any codec that one names, even `hex`, and fail.
    environ["CONTENT_TYPE"] = re.sub(r"(?i);\s*charset[^;]*", "", environ.get("CONTENT_TYPE", ""))
    with DatabaseTimeLimit():
        return _django(environ, start_response)
