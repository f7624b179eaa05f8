"""The site's status and metrics, for staff and monitors. docs/interface.md describes them."""

import os

from django.conf import settings

# Each web process counts requests in a file of its own there. prometheus_client reads this as it is imported.
os.environ["PROMETHEUS_MULTIPROC_DIR"] = os.environ.get("PROMETHEUS_MULTIPROC_DIR") or str(settings.DATA / "metrics")
