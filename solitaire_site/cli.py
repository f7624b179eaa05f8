"""`manage.py` in a checkout and `solitaire` once installed."""

import logging
import os
import select
import signal
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
    logging.raiseExceptions = False  # or each line logged to a closed output is a traceback
    try:
        try:
            execute_from_command_line()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        if not _has_lost_its_reader():
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again at exit
        sys.exit(128 + signal.SIGPIPE)  # as a shell reports it. The signal itself would end a server for one socket


def _has_lost_its_reader() -> bool:
    """Standard output has, as after `| head`. Any other broken pipe is a fault."""
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    return bool(output.poll(0))
