"""Counting and timing requests, by route and status."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

FOLDER = Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])
ROOM_NEEDED = 1 << 20  # bytes
DURATIONS = Histogram(
    "solitaire_request_duration_seconds",
    "Time that Django took to answer.",
    ["route", "status"],
    registry=None,
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)


class CountRequests:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._series: dict[tuple[str, int], Histogram] = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = perf_counter()
        response = self.get_response(request)
        # The pattern and never the path, which a visitor chooses and which may hold a secret.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        key = route, response.status_code
        if series := self._series.get(key) or self._begin_series(key):
            series.observe(perf_counter() - started)
        return response

    def _begin_series(self, key: tuple[str, int]) -> Histogram | None:
        """A new series grows a file that is mapped into memory, and on a full disk that would kill the process."""
        with suppress(OSError):
            FOLDER.mkdir(exist_ok=True)
            if shutil.disk_usage(FOLDER).free > ROOM_NEEDED:
                self._series[key] = DURATIONS.labels(*key)
        return self._series.get(key)
