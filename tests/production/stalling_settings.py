"""A request keeps its thread for as long as the file `stall` holds its path."""

import time

from tests.stack_settings import *  # noqa: F403
from tests.stack_settings import DATA, MIDDLEWARE

MIDDLEWARE = [f"{__name__}.stall", *MIDDLEWARE]
SOCIALACCOUNT_REQUESTS_TIMEOUT = 600


def stall(get_response):
    def middleware(request):
        while (DATA / "stall").exists() and (DATA / "stall").read_text() == request.path:
            (DATA / "stalled").touch()
            time.sleep(0.02)
        return get_response(request)

    return middleware
