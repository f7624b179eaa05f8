"""`manage.py` in a checkout and `solitaire` once installed."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
    execute_from_command_line()
