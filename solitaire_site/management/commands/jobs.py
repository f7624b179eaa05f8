import signal
from typing import Any

from django.core.management.base import BaseCommand

from games.hints.solvers import load_shared


class Command(BaseCommand):
    help = "Run the background jobs without a broker until standard input closes. `serve` starts this."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on `serve` is not worth a traceback
        load_shared()
        from solitaire_site.ops import jobs  # which imports the coaches

        jobs.run()
