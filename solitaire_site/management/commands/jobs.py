import signal
from typing import Any

from django.core.management.base import BaseCommand

from solitaire_site import jobs


class Command(BaseCommand):
    help = "Run the background jobs without a broker until standard input closes. `serve` starts this."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on `serve` is not worth a traceback
        jobs.run()
