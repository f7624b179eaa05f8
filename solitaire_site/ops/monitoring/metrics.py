"""The status and the counts of requests, in Prometheus's format."""

import math
from collections.abc import Iterator, Mapping

from django.db import Error
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from .counting import FOLDER
from .status import read_status


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"solitaire_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


class StatusCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            status = read_status()
        except Error:
            status = None
        problems = len(status.problems) if status else 1
        yield GaugeMetricFamily("solitaire_problems", "Problems that /status lists.", problems)
        yield GaugeMetricFamily("solitaire_database_up", "Whether the database answers.", status is not None)
        if status is None:
            return
        signs = {part: math.inf if seconds is None else seconds for part, seconds in status.last_sign_seconds.items()}
        yield _gauge("last_sign_seconds", "Time since the last sign of life.", "part", signs)
        yield GaugeMetricFamily("solitaire_days_prepared", "Days from today with all deals.", status.days_prepared)
        backup = math.inf if status.last_backup_seconds is None else status.last_backup_seconds
        yield GaugeMetricFamily("solitaire_last_backup_seconds", "Time since the last backup.", backup)
        yield _gauge("jobs_due_seconds", "Time since an unfinished job fell due.", "job_name", status.jobs_due_seconds)
        yield _gauge("pool_deals", "Winnable deals that are ready.", "variant", status.pool)
        yield _gauge("queue_searches", "Searches that are waiting or running.", "kind", status.queue)
        yield _gauge("queue_longest_wait_seconds", "Age of the oldest search.", "kind", status.longest_wait_seconds)


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(StatusCollector())
    if FOLDER.is_dir():
        MultiProcessCollector(registry, str(FOLDER))  # type: ignore[no-untyped-call]
    return generate_latest(registry)
